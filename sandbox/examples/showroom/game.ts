import { Camera, Transform, type World, defineGame, math, pixels } from 'tandem-engine';
import {
  Environment,
  Mesh,
  PointLight,
  cylinder,
  hdrImage,
  lookAt,
  meshes,
  pbr,
  sphere,
} from 'tandem-engine/3d';
import { PostEffects, bloom, effects } from 'tandem-engine/effects';
import { paintSky } from './sky';

const exhibits = {
  paint: pbr({ color: '#b01020', metallic: 0.7, roughness: 0.5, clearcoat: 1 }),
  frosted: pbr({
    transmission: 1,
    roughness: 0.35,
    thickness: 1,
    attenuationColor: '#70e0b0',
    attenuationDistance: 1,
  }),
  glass: pbr({ transmission: 1, roughness: 0, thickness: 1 }),
  velvet: pbr({ color: '#201060', roughness: 1, sheenColor: '#c0a0ff', sheenRoughness: 0.4 }),
  chrome: pbr({ metallic: 1, roughness: 0.05 }),
};

const squares = Uint8Array.from([210, 110, 110, 210].flatMap((grey) => [grey, grey, grey, 255]));

const assets = {
  ...exhibits,
  sky: hdrImage(paintSky()),
  glow: bloom({ threshold: 1, intensity: 0.3 }),
  bulb: sphere({ radius: 0.08 }),
  stage: cylinder({ radius: 4, height: 0.2, segments: 64 }),
  tiles: pixels({ width: 2, height: 2, data: squares }, { filter: 'nearest', wrap: 'repeat' }),
  stone: pbr({ colorMap: 'tiles', uvScale: [8, 8], roughness: 0.8 }),
  flame: pbr({ color: 'black', emissive: '#30b0ff', emissiveIntensity: 40 }),
};

function setup(world: World): void {
  const camera = world.spawn(
    Camera({ projection: 'perspective', width: 8, height: 5, fit: 'expand', fov: 0.8 }),
    Transform({ y: 2, z: 5.8 }),
    PostEffects({ passes: [assets.glow] }),
  );
  lookAt(world, camera, [0, 0.9, 0]);
  world.spawn(Environment({ panorama: assets.sky, intensity: 1.5, blur: 0.12 }));
  world.spawn(Mesh({ geometry: assets.stage, material: assets.stone }), Transform({ y: -0.1 }));
  Object.values(exhibits).forEach((material, i) =>
    world.spawn(Mesh({ geometry: 'sphere', material }), Transform({ x: (i - 2) * 1.25, y: 0.5, z: 0.8 })),
  );
  // The bulb surrounds its light, so it must cast no shadow.
  world.spawn(
    PointLight({ color: '#70c8ff', intensity: 4, shadows: true }),
    Mesh({ geometry: assets.bulb, material: assets.flame, castsShadow: false }),
  );
}

function drift(world: World): void {
  const angle = world.time * 0.6 - 0.6;
  world.set(world.single(PointLight), Transform, {
    x: 2.2 * math.sin(angle),
    y: 1.5,
    z: 0.8 - 1.5 * math.cos(angle),
  });
  world.set(world.single(Environment), Environment, { rotation: world.time * 0.1 - 0.4 });
}

export default defineGame({
  plugins: [meshes(), effects()],
  assets,
  setup,
  systems: [{ run: drift, atStart: true }],
});
