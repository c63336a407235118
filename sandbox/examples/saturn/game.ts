import {
  Camera,
  Transform,
  Velocity,
  type World,
  component,
  defineGame,
  f32,
  math,
  pixels,
} from 'tandem-engine';
import {
  DirectionalLight,
  Environment,
  Mesh,
  Orientation,
  euler,
  geometry,
  lookAt,
  meshes,
  pbr,
  phong,
  sphere,
} from 'tandem-engine/3d';

const ROCKS = 20_000;
/** From, to, and lightness in percent. */
const RINGS = [
  [13, 15.5, 42],
  [15.7, 19.5, 74],
  [20.4, 23, 60],
];

const Orbit = component('Orbit', { radius: f32(), angle: f32() });

const bands = new Uint8ClampedArray(128 * 4).map((_, i) => {
  const latitude = i >> 2;
  const shade = 0.86 + 0.08 * math.sin(latitude * 0.37) + 0.05 * math.sin(latitude * 0.93 + 1);
  return [238 * shade, 210 * shade, 165 * shade, 255][i % 4];
});
const clouds = pixels({ width: 1, height: 128, data: bands });

const assets = {
  clouds,
  planet: sphere({ radius: 10, segments: 64 }),
  gas: pbr({ colorMap: clouds, roughness: 1 }),
  rock: geometry({
    positions: [1, 0.8, 1, -1, -0.7, 0.9, -0.8, 1, -1, 1, -1, -0.7],
    indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3],
  }),
  ice: phong({ specular: 'black' }),
};

function setup(world: World): void {
  const lens = Camera({
    projection: 'perspective',
    width: 8,
    height: 5,
    fit: 'expand',
    fov: 0.62,
    near: 1,
    clearColor: '#04050b',
  });
  lookAt(world, world.spawn(lens, Transform({ y: 17, z: 49 })), [0, -1.5, 0], [0.2, 1, 0]);
  world.spawn(
    DirectionalLight({ intensity: 1.4, shadows: true }),
    Orientation(euler({ yaw: -1, pitch: -0.4 })),
  );
  world.spawn(Environment({ intensity: 0.04, showSky: false }));
  world.spawn(Mesh({ geometry: assets.planet, material: assets.gas }), Transform({ scaleY: 0.9 }));

  const { random } = world;
  for (let i = 0; i < ROCKS; i++) {
    const [inner, outer, lightness] = random.weighted(RINGS, [2, 5, 3]);
    const size = random.range(0.04, 0.11);
    world.spawn(
      Mesh({
        geometry: assets.rock,
        material: assets.ice,
        color: `hsl(36 30% ${lightness + random.int(-12, 12)}%)`,
        castsShadow: false,
      }),
      Transform({ y: random.range(-0.1, 0.1), scaleX: size, scaleY: size, scaleZ: size }),
      Orientation(euler({ yaw: random.range(0, math.TAU), pitch: random.range(0, math.TAU) })),
      Velocity({ spin: random.range(-1, 1) }),
      Orbit({ radius: random.range(inner, outer), angle: random.range(0, math.TAU) }),
    );
  }
}

/** Inner rocks overtake outer ones, as Kepler's third law has it. */
function orbit(world: World): void {
  const { x, z } = world.columns(Transform);
  const { radius, angle } = world.columns(Orbit);
  const rocks = world.query(Transform, Orbit);
  for (let i = 0; i < rocks.length; i++) {
    const e = rocks[i];
    angle[e] = math.wrapAngle(angle[e] + (6 * world.dt) / (radius[e] * Math.sqrt(radius[e])));
    x[e] = radius[e] * math.sin(angle[e]);
    z[e] = radius[e] * math.cos(angle[e]);
  }
}

export default defineGame({ plugins: [meshes()], assets, setup, systems: [{ run: orbit, atStart: true }] });
