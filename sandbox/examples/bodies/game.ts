import {
  Camera,
  type Entity,
  Lifetime,
  Transform,
  type World,
  childOf,
  defineGame,
  math,
  tag,
} from 'tandem-engine';
import {
  DirectionalLight,
  Environment,
  Mesh,
  Orientation,
  type Vec3,
  capsule,
  euler,
  geometry,
  lookAt,
  pointerRay,
} from 'tandem-engine/3d';
import {
  BodyShape3D,
  Character3D,
  Joint3D,
  RigidBody3D,
  bodyContactsOf3D,
  heightFieldGeometry,
  physics3D,
} from 'tandem-engine/3d/physics';

const Ferry = tag('Ferry');
const Plate = tag('Plate');
const START = { x: -1, y: 0, z: 4 };

/** Flat in the middle, with hills around. */
const LAND = {
  width: 48,
  depth: 48,
  heights: Array.from({ length: 33 }, (_, row) =>
    Array.from({ length: 33 }, (_, column) => {
      const rise = Math.max(0, math.hypot(row - 16, column - 16) - 7) * 0.35;
      return rise * (1 + 0.3 * math.sin(column) * math.cos(row * 0.8));
    }),
  ),
};

/** A box whose shape is fitted to its mesh. */
function block(world: World, [x, y, z]: Vec3, [scaleX, scaleY, scaleZ]: Vec3, color: string): Entity {
  return world.spawn(Mesh({ color }), Transform({ x, y, z, scaleX, scaleY, scaleZ }), BodyShape3D);
}

function throwBall(world: World, [x, y, z]: Readonly<Vec3>, [vx, vy, vz]: number[]): void {
  world.spawn(
    Mesh({ geometry: 'sphere', color: 'crimson' }),
    Transform({ x, y, z, scaleX: 0.7, scaleY: 0.7, scaleZ: 0.7 }),
    RigidBody3D({ vx, vy, vz, continuous: true }),
    BodyShape3D({ density: 8, restitution: 0.4 }),
    Lifetime({ seconds: 12 }),
  );
}

function setup(world: World): void {
  world.spawn(Environment({ sky: '#7fb2f0', horizon: '#e3ebee', ground: '#8f9a72', intensity: 0.7 }));
  world.spawn(
    DirectionalLight({ intensity: 1.3, shadows: true }),
    Orientation(euler({ yaw: 0.7, pitch: -0.9 })),
  );
  lookAt(world, world.spawn(Camera({ projection: 'perspective' }), Transform({ y: 6, z: 11 })), [0, 0.5, 0]);
  world.spawn(Mesh({ geometry: 'land', color: '#7da861' }), BodyShape3D(LAND));

  for (let step = 1; step <= 5; step++)
    block(world, [-6, step * 0.15, 1.5 - step], [2, step * 0.3, 1], '#b9b4aa');
  world.add(
    block(world, [-3.9, 1.35, -3.5], [2, 0.3, 2], 'steelblue'),
    Ferry,
    RigidBody3D({ type: 'kinematic' }),
  );
  for (let level = 0; level < 4; level++) {
    for (let i = level; i < 4; i++)
      world.add(
        block(world, [i - level / 2 - 1, 0.45 + level * 0.9, 0], [0.9, 0.9, 0.9], '#c98f4e'),
        RigidBody3D,
      );
  }
  throwBall(world, [6, 2, 8], [-5.5, 4.5, -8.5]);

  block(world, [4.3, 1.1, 2], [0.2, 2.2, 0.2], '#5b4636');
  const door = block(world, [5.15, 1.1, 2], [1.4, 2, 0.1], '#8a5a3c');
  const anchors = { anchorAX: -0.85, anchorBX: 4.3, anchorBY: 1.1, anchorBZ: 2 };
  world.add(door, RigidBody3D, Joint3D({ a: door, ...anchors, min: 0, max: 1.6, motorForce: 1 }));
  world.add(block(world, [2.5, 0.03, 4], [1.2, 0.06, 1.2], 'gold'), Plate, BodyShape3D({ sensor: true }));

  const hero = world.spawn(Character3D({ gravityScale: 2 }), Transform(START));
  world.spawn(childOf(hero), Mesh({ geometry: 'body', color: 'royalblue' }), Transform({ y: 0.9 }));
}

function walk(world: World): void {
  const { input } = world;
  const hero = world.single(Character3D);
  const [right, ahead] = [input.axis('right'), input.axis('ahead')];
  const speed = 4 / Math.max(1, math.hypot(right, ahead));
  world.set(hero, Character3D, { vx: right * speed, vz: -ahead * speed });
  if (input.justPressed('jump') && world.get(hero, Character3D).grounded)
    world.set(hero, Character3D, { vy: 7 });
  if (world.get(hero, Transform).y < -10) world.teleport(hero, START);
}

function shoot(world: World): void {
  const ray = world.input.justPressed('throw') && pointerRay(world);
  if (ray)
    throwBall(
      world,
      ray.origin,
      ray.direction.map((part) => part * 30),
    );
}

function runMachines(world: World): void {
  world.set(world.single(Ferry), RigidBody3D, { vx: 3 * math.sin(world.time * 0.7) });
  const isPressed = bodyContactsOf3D(world, world.single(Plate)).length > 0;
  world.set(world.single(Joint3D), Joint3D, { motorSpeed: isPressed ? 3 : -1 });
}

export default defineGame({
  plugins: [physics3D()],
  assets: { land: geometry(heightFieldGeometry(LAND)), body: capsule({ radius: 0.3, height: 1.8 }) },
  actions: {
    right: { negative: ['KeyA', 'ArrowLeft'], positive: ['KeyD', 'ArrowRight'] },
    ahead: { negative: ['KeyS', 'ArrowDown'], positive: ['KeyW', 'ArrowUp'] },
    jump: ['Space'],
    throw: ['MouseLeft'],
  },
  setup,
  systems: [walk, shoot, runMachines],
});
