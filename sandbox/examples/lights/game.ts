import {
  Camera,
  Transform,
  Visibility,
  type World,
  childOf,
  component,
  defineGame,
  f32,
  string,
} from 'tandem-engine';
import {
  AmbientLight,
  AreaLight,
  DirectionalLight,
  Environment,
  FlyCamera,
  Fog,
  Mesh,
  Orientation,
  PointLight,
  SpotLight,
  cameraControls,
  euler,
  lookAt,
  pbr,
  rotate,
  unlit,
} from 'tandem-engine/3d';

const NIGHT = '#090c18';

const assets = {
  floor: pbr({ color: '#9a9aa2', roughness: 0.5 }),
  plaster: pbr({ color: '#f0ece4', roughness: 0.8 }),
  glaze: pbr({ color: '#f0ece4', roughness: 0.25 }),
  glow: unlit({ doubleSided: true }),
};

const actions = {
  ambient: ['Digit1'],
  directional: ['Digit2'],
  point: ['Digit3'],
  spot: ['Digit4'],
  area: ['Digit5'],
} as const;

/** Hiding an entity also puts out its lights, and those of its children. */
const Switch = component('Switch', { action: string() }, { with: [Visibility] });
const Turning = component('Turning', { speed: f32() });

function setup(world: World): void {
  const camera = world.spawn(
    Camera({ clearColor: NIGHT }),
    FlyCamera(),
    Transform({ x: 0.4, y: 2.6, z: 8.4 }),
  );
  lookAt(world, camera, [0.4, 1.4, 0]);
  world.spawn(Environment({ intensity: 0, showSky: false }), Fog({ color: NIGHT, near: 10, far: 30 }));
  buildStage(world);

  world.spawn(Switch({ action: 'ambient' }), AmbientLight({ color: '#8fa0ff', intensity: 0.04 }));
  world.spawn(
    Switch({ action: 'directional' }),
    DirectionalLight({ color: '#a9bfff', intensity: 0.16, shadows: true }),
    Orientation(euler({ yaw: -1, pitch: -0.7 })),
  );

  const carousel = world.spawn(Switch({ action: 'point' }), Transform({ x: -4.2 }), Turning({ speed: 0.9 }));
  for (const [color, x, z] of [
    ['#ff4d4d', 1.6, 0],
    ['#4dff88', -0.8, 1.4],
    ['#4d88ff', -0.8, -1.4],
  ] as const) {
    world.spawn(
      childOf(carousel),
      Transform({ x, y: 0.9, z, scaleX: 0.16, scaleY: 0.16, scaleZ: 0.16 }),
      PointLight({ color, intensity: 2.4, range: 7 }),
      Mesh({ geometry: 'sphere', material: assets.glow, color, castsShadow: false }),
    );
  }

  const boom = world.spawn(Switch({ action: 'spot' }), Transform(), Turning({ speed: -0.5 }));
  const spot = world.spawn(
    childOf(boom),
    Transform({ x: 1.1, y: 4.3, z: 1.1 }),
    SpotLight({ color: '#ffdda6', intensity: 24, innerAngle: 0.3, outerAngle: 0.42, shadows: true }),
  );
  lookAt(world, spot, [0, 0, 0]);
  world.spawn(
    childOf(spot),
    Transform({ scaleX: 0.3, scaleY: 0.3, scaleZ: 0.3 }),
    Orientation(euler({ pitch: Math.PI / 2 })),
    Mesh({ geometry: 'cone', material: assets.glow, color: '#ffdda6', castsShadow: false }),
  );

  const panel = world.spawn(
    Switch({ action: 'area' }),
    Transform({ x: 6, y: 1.2, z: -0.4 }),
    AreaLight({ color: '#ff8ad8', intensity: 4, width: 2.6, height: 2 }),
  );
  lookAt(world, panel, [3.4, 1.2, 0.3]);
  world.spawn(
    childOf(panel),
    Transform({ scaleX: 2.6, scaleZ: 2 }),
    Orientation(euler({ pitch: -Math.PI / 2 })),
    Mesh({ geometry: 'plane', material: assets.glow, color: '#ffc4ec', castsShadow: false }),
  );
}

function buildStage(world: World): void {
  world.spawn(Mesh({ geometry: 'plane', material: assets.floor }), Transform({ scaleX: 300, scaleZ: 300 }));
  for (const [geometry, x] of [
    ['sphere', -4.2],
    ['torus', 0],
    ['sphere', 3.8],
  ] as const) {
    const size = geometry === 'torus' ? 1.6 : 1.3;
    world.spawn(
      Mesh({ geometry: 'cylinder', material: assets.plaster }),
      Transform({ x, y: 0.2, scaleX: 1.2, scaleY: 0.4, scaleZ: 1.2 }),
    );
    world.spawn(
      Mesh({ geometry, material: assets.glaze }),
      Transform({ x, y: 0.4 + size / 2, scaleX: size, scaleY: size, scaleZ: size }),
      Orientation(euler({ pitch: Math.PI / 2 })),
    );
  }
  for (let x = -9; x <= 9; x += 3) {
    world.spawn(
      Mesh({ geometry: 'cylinder', material: assets.plaster }),
      Transform({ x, y: 2, z: -4, scaleX: 0.6, scaleY: 4, scaleZ: 0.6 }),
    );
  }
  world.spawn(Mesh({ material: assets.plaster }), Transform({ y: 4.2, z: -4, scaleX: 19.4, scaleY: 0.4 }));
}

function turn(world: World): void {
  for (const e of world.query(Turning)) rotate(world, e, [0, 1, 0], world.get(e, Turning).speed * world.dt);
}

function flipSwitches(world: World): void {
  for (const e of world.query(Switch)) {
    if (!world.input.justPressed(world.get(e, Switch).action)) continue;
    world.set(e, Visibility, { visible: !world.get(e, Visibility).visible });
  }
}

export default defineGame({
  plugins: [cameraControls()],
  assets,
  actions,
  setup,
  systems: [turn, flipSwitches],
});
