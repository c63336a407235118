import { Transform, defineGame, sound } from 'tandem-engine';
import { Mesh, meshes, placedSounds, raycastMeshes } from 'tandem-engine/3d';
import { simulate } from 'tandem-engine/testing';

const noise = () => sound('noise.wav');
export const sim = await simulate(
  defineGame({
    plugins: [meshes(), placedSounds()],
    assets: { river: noise(), creak: noise(), thud: noise() },
  }),
);
export const { world } = sim;
export const door = world.spawn(Mesh(), Transform({ z: -4 }));
export const hit = raycastMeshes(world, { origin: [0, 0, 0], direction: [0, 0, -1] })!;
