import {
  Camera,
  Lifetime,
  Transform,
  type World,
  component,
  defineGame,
  f32,
  math,
  resource,
} from 'tandem-engine';
import {
  AnimationEvent,
  DirectionalLight,
  Fog,
  Mesh,
  Orientation,
  type RigClipOptions,
  RootMotion,
  blendWeights,
  euler,
  findNode,
  forward,
  lookAt,
  meshes,
  model,
  playAnimation,
  rigged,
  rotate,
  spawnModel,
  worldPosition,
} from 'tandem-engine/3d';
import { robotFile } from './robot';

const steps = (seconds: number): RigClipOptions => ({
  events: { FootL: seconds * 0.25, FootR: seconds * 0.75 },
});

const assets = {
  robot: rigged(model(robotFile()), {
    clips: { Idle: { sync: false }, Walk: steps(1), Run: steps(0.6), Flip: { rootMotion: true } },
    layers: { body: {}, arm: { mask: 'ShoulderR' }, hurt: { additive: true } },
  }),
};

const actions = {
  pace: { negative: ['ArrowDown'], positive: ['ArrowUp'] },
  wave: ['Digit1'],
  flinch: ['Digit2'],
  flip: ['Digit3'],
} as const;

const SKY = '#c4dcec';
/** The metres a second at which each clip's feet do not slide. */
const SPEEDS = { Idle: 0, Walk: 1.5, Run: 4.5 };
/** Each robot goes round a circle, at its own share of the pace. */
const Runner = component('Runner', { radius: f32(), share: f32() }, { with: [RootMotion] });
const Pace = resource('Pace', { speed: 4.5 });

function setup(world: World): void {
  const camera = world.spawn(
    Camera({ projection: 'perspective', fov: 0.65, clearColor: SKY }),
    Transform({ y: 3.2, z: 7.6 }),
  );
  lookAt(world, camera, [0, 0.65, 0.6]);
  world.spawn(Fog({ color: SKY, near: 12, far: 28 }));
  world.spawn(DirectionalLight({ shadows: true }), Orientation(euler({ yaw: 0.7, pitch: -0.9 })));
  world.spawn(Mesh({ geometry: 'plane', color: '#7f9b8e' }), Transform({ scaleX: 60, scaleZ: 60 }));
  const idler = spawnModel(world, assets.robot, Runner({ radius: 1 }), Orientation(euler({ yaw: 3 })));
  playAnimation(world, idler, 'Wave', { layer: 'arm', speed: 0.5, fadeOut: 0.3 });
  for (const [radius, share, yaw] of [
    [1.5, 0.33, -1],
    [2.3, 0.65, 1.7],
    [3.1, 1, 3.2],
  ]) {
    const place = Transform({ x: radius * math.cos(yaw), z: -radius * math.sin(yaw) });
    spawnModel(world, assets.robot, Runner({ radius, share }), place, Orientation(euler({ yaw })));
  }
}

function run(world: World<keyof typeof actions>): void {
  const pace = world.resource(Pace);
  pace.speed = math.clamp(pace.speed + world.input.axis('pace') * 3 * world.dt, 0, SPEEDS.Run);
  for (const robot of world.query(Runner)) {
    const { radius, share } = world.get(robot, Runner);
    const speed = pace.speed * share;
    playAnimation(world, robot, blendWeights(speed, SPEEDS));
    // During a flip the clip carries the robot, and the game only steers.
    const { weight, vx, vz } = world.get(robot, RootMotion);
    const stride = speed * (1 - weight) * world.dt;
    const [[aheadX, , aheadZ], { x, z }] = [forward(world, robot), world.get(robot, Transform)];
    world.set(robot, Transform, { x: x + aheadX * stride, z: z + aheadZ * stride });
    rotate(world, robot, [0, 1, 0], (stride + math.hypot(vx, vz) * world.dt) / radius);
  }
}

function perform(world: World<keyof typeof actions>): void {
  const { input } = world;
  for (const robot of world.query(Runner)) {
    if (input.justPressed('wave'))
      playAnimation(world, robot, 'Wave', { layer: 'arm', fade: 0.2, fadeOut: 0.3 });
    if (input.justPressed('flinch')) playAnimation(world, robot, 'Flinch', { layer: 'hurt', fadeOut: 0 });
    if (input.justPressed('flip'))
      playAnimation(world, robot, 'Flip', { layer: 'body', fade: 0.1, fadeOut: 0.15 });
  }
}

function leaveFootprints(world: World): void {
  for (const { entity, name } of world.events(AnimationEvent)) {
    const [x, , z] = worldPosition(world, findNode(world, entity, name));
    world.spawn(
      Mesh({ color: '#3d5249', castsShadow: false }),
      Transform({ x, z, scaleX: 0.14, scaleY: 0.01, scaleZ: 0.26 }),
      Orientation(world.get(entity, Orientation)),
      Lifetime({ seconds: 3 }),
    );
  }
}

export default defineGame({
  plugins: [meshes()],
  assets,
  actions,
  setup,
  systems: [run, perform, leaveFootprints],
});
