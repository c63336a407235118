import { Camera, Transform, type World, defineGame, math } from 'tandem-engine';
import {
  DirectionalLight,
  Environment,
  FirstPersonCamera,
  Fog,
  Orientation,
  Walker,
  cameraControls,
  euler,
  placedSounds,
  rotate,
  walking,
} from 'tandem-engine/3d';
import { Drop, Sails } from './buildings';
import { buildVillage } from './grounds';
import { assets } from './kit';

const HAZE = '#dbe3e6';
const START = { x: 1.6, y: 0.04, z: 9.5 };

function setup(world: World): void {
  world.spawn(Environment({ sky: '#5f9be6', horizon: HAZE, ground: '#a39b7c', intensity: 0.7 }));
  world.spawn(Fog({ color: HAZE, near: 20, far: 190 }));
  world.spawn(
    DirectionalLight({ color: '#ffefd2', intensity: 1.3, shadows: true }),
    Orientation(euler({ yaw: 1.1, pitch: -0.58 })),
  );
  buildVillage(world);

  const body = world.spawn(Walker(), Transform(START));
  world.spawn(
    Camera({ far: 500 }),
    FirstPersonCamera({ body }),
    Orientation(euler({ yaw: 0.2, pitch: 0.1 })),
  );
}

function turnSails(world: World): void {
  rotate(world, world.single(Sails), [0, 0, 1], 0.5 * world.dt);
}

function throwDrops(world: World): void {
  const { heading, phase } = world.columns(Drop);
  const { x, y, z } = world.columns(Transform);
  for (const e of world.query(Drop)) {
    phase[e] += world.dt / 1.1;
    if (phase[e] >= 1) world.teleport(e);
    const flown = (phase[e] %= 1);
    x[e] = math.sin(heading[e]) * flown * 1.2;
    z[e] = math.cos(heading[e]) * flown * 1.2;
    y[e] = 1.55 + flown * (4.6 - flown * 5.8);
  }
}

/** The meadow ends somewhere beyond the hills. */
function catchTheFallen(world: World): void {
  const body = world.single(Walker);
  if (world.get(body, Transform).y < -20) world.teleport(body, START);
}

export default defineGame({
  plugins: [cameraControls(), walking(), placedSounds()],
  assets,
  setup,
  systems: [turnSails, throwDrops, catchTheFallen],
});
