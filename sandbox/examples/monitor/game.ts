import { Camera, Transform, type World, childOf, defineGame, math, tag } from 'tandem-engine';
import {
  DirectionalLight,
  Environment,
  Mesh,
  OrbitCamera,
  Orientation,
  cameraControls,
  euler,
  lookAt,
  phong,
  unlit,
} from 'tandem-engine/3d';
import { PostEffects, bloom, effects, passShader, renderTarget, vignette } from 'tandem-engine/effects';

const Intruder = tag('Intruder');
const Watcher = tag('Watcher');

const feed = renderTarget({ width: 320, height: 240 });
const assets = {
  feed,
  screen: unlit({ colorMap: feed }),
  lamp: unlit({ color: '#ff3030' }),
  paint: phong({ specular: '#222' }),
  tube: passShader(new URL('./tube.glsl', import.meta.url)),
  corners: vignette({ strength: 0.75 }),
  glow: bloom({ threshold: 0.6, intensity: 1.2 }),
};

type Triple = [number, number, number];

const solid = (geometry: string, color: string, [x, y, z]: Triple, [scaleX, scaleY, scaleZ]: Triple) =>
  [
    Mesh({ geometry, color, material: assets.paint }),
    Transform({ x, y, z, scaleX, scaleY, scaleZ }),
  ] as const;

function setup(world: World): void {
  const clearColor = '#0b0e1a';
  world.spawn(
    Camera({ projection: 'perspective', fov: 0.8, width: 4, height: 3, fit: 'expand', clearColor }),
    OrbitCamera({ y: 1.55, distance: 7.6, yaw: 0.25, pitch: -0.2 }),
    PostEffects({ passes: [assets.glow] }),
  );
  world.spawn(Environment({ intensity: 0.5, showSky: false }));
  world.spawn(
    DirectionalLight({ color: '#ffe9cf', intensity: 0.8, shadows: true }),
    Orientation(euler({ yaw: -0.6, pitch: -0.9 })),
  );

  world.spawn(...solid('cylinder', '#5d6a92', [0, -0.1, 0], [9, 0.2, 9]));
  world.spawn(...solid('box', '#c98f52', [-2.9, 0.5, 0.6], [1, 1, 1]));
  world.spawn(...solid('box', '#e0b070', [-2.9, 1.3, 0.6], [0.6, 0.6, 0.6]));
  world.spawn(...solid('cone', '#ff7a3d', [-0.2, 0.45, 1.1], [0.6, 0.9, 0.6]));
  const intruder = world.spawn(Intruder, Transform());
  world.spawn(childOf(intruder), ...solid('cylinder', '#ff5d7e', [0, 0.35, 0], [0.5, 0.7, 0.5]));
  world.spawn(childOf(intruder), ...solid('sphere', '#ffe3d0', [0, 0.92, 0], [0.5, 0.5, 0.5]));

  world.spawn(...solid('box', '#2a3048', [0, 0.4, -2.1], [0.5, 0.8, 0.2]));
  world.spawn(...solid('box', '#2a3048', [0, 2.2, -2.1], [4.2, 3.2, 0.25]));
  world.spawn(
    Mesh({ geometry: 'plane', material: assets.screen }),
    Transform({ y: 2.2, z: -1.96, scaleX: 3.9, scaleZ: 2.925 }),
    Orientation(euler({ pitch: Math.PI / 2 })),
  );

  world.spawn(...solid('cylinder', '#9aa4c0', [2.9, 0.95, 2.2], [0.08, 1.9, 0.08]));
  const watcher = world.spawn(
    Watcher,
    Transform({ x: 2.9, y: 2.05, z: 2.2 }),
    Camera({ projection: 'perspective', fov: 0.75, near: 0.5, clearColor, target: feed }),
    PostEffects({ passes: [assets.tube, assets.corners] }),
  );
  world.spawn(childOf(watcher), ...solid('box', '#aab2cc', [0, 0, 0], [0.3, 0.3, 0.7]));
  world.spawn(childOf(watcher), ...solid('sphere', '#111', [0, 0, -0.35], [0.24, 0.24, 0.2]));
  world.spawn(
    childOf(watcher),
    Mesh({ geometry: 'sphere', material: assets.lamp }),
    Transform({ y: 0.22, z: -0.2, scaleX: 0.18, scaleY: 0.18, scaleZ: 0.18 }),
  );
}

function prowl(world: World): void {
  const angle = world.time * 0.6;
  const [x, z] = [1.7 * math.cos(angle) - 0.2, 1.1 - 1.5 * math.sin(angle)];
  world.set(world.single(Intruder), Transform, { x, y: 0.12 * Math.abs(math.sin(world.time * 6)), z });
  lookAt(world, world.single(Watcher), [x, 0.9, z]);
}

export default defineGame({
  plugins: [cameraControls(), effects()],
  assets,
  setup,
  systems: [{ run: prowl, atStart: true }],
});
