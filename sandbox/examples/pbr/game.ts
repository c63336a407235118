import { Camera, Transform, type World, defineGame, math } from 'tandem-engine';
import {
  DirectionalLight,
  Environment,
  Mesh,
  Orientation,
  euler,
  lookAt,
  meshes,
  pbr,
  plane,
} from 'tandem-engine/3d';
import { bricks } from './bricks';

const COLUMNS = 6;
const ROWS = 3;

const finishes = Array.from({ length: COLUMNS * ROWS }, (_, i) =>
  pbr({
    color: '#f0c060',
    roughness: 0.08 + (i % COLUMNS) * 0.17,
    metallic: Math.floor(i / COLUMNS) / (ROWS - 1),
  }),
);

const assets = {
  ...bricks,
  ...Object.fromEntries(finishes.entries()),
  wall: plane({ width: 10, depth: 6 }),
  brickwork: pbr({ ...bricks, uvScale: [5, 3], heightScale: 0.05, roughness: 0.85 }),
};

function setup(world: World): void {
  world.spawn(
    Camera({ projection: 'perspective', width: 8, height: 5, fit: 'expand', fov: 0.7 }),
    Environment(),
  );
  world.spawn(
    DirectionalLight({ intensity: 1.1, shadows: true }),
    Orientation(euler({ yaw: -0.6, pitch: -0.5 })),
  );
  world.spawn(
    Mesh({ geometry: assets.wall, material: assets.brickwork }),
    Transform({ z: -0.9 }),
    Orientation(euler({ pitch: Math.PI / 2 })),
  );
  finishes.forEach((material, i) => {
    const place = {
      x: ((i % COLUMNS) - (COLUMNS - 1) / 2) * 1.2,
      y: (Math.floor(i / COLUMNS) - (ROWS - 1) / 2) * 1.2,
    };
    world.spawn(Mesh({ geometry: 'sphere', material }), Transform(place));
  });
}

/** Parallax shows best from a changing angle. */
function swayCamera(world: World): void {
  const camera = world.single(Camera);
  const angle = 0.7 * math.sin(world.time * 0.4);
  world.set(camera, Transform, { x: 7.5 * math.sin(angle), y: 0.8, z: 7.5 * math.cos(angle) });
  lookAt(world, camera, [0, 0, 0]);
}

export default defineGame({
  plugins: [meshes()],
  assets,
  setup,
  systems: [{ run: swayCamera, atStart: true }],
});
