import RAPIER from '@dimforge/rapier3d-deterministic-compat';
import { Transform, defineGame } from 'tandem-engine';
import { Mesh } from 'tandem-engine/3d';
import { BodyShape3D, RigidBody3D, physics3D } from 'tandem-engine/3d/physics';
import { simulate } from 'tandem-engine/testing';
import { times } from '../timing.js';
import { cpuTime } from '../tools.js';

const SETTLING_TICKS = 120;
const TICKS = 20;
/** A hundred stacks of ten crates, each a little askew. They may not sleep. */
const CRATES = Array.from({ length: 1000 }, (_, i) => ({
  x: (i % 10) * 1.5 + (i % 7) * 0.02,
  y: 0.5 + Math.floor(i / 100) * 1.05,
  z: (Math.floor(i / 10) % 10) * 1.5 + (i % 3) * 0.03,
}));

async function tandem(...parts) {
  const setup = (world) => {
    world.spawn(Transform({ y: -0.5 }), BodyShape3D({ width: 200, height: 1, depth: 200 }));
    for (const place of CRATES) world.spawn(Transform(place), RigidBody3D({ canSleep: false }), ...parts);
  };
  const sim = await simulate(defineGame({ history: false, plugins: [physics3D()], setup }));
  return () => sim.step();
}

/** Only its step: nothing is read back, and it reports no contacts. */
async function bare() {
  await RAPIER.init();
  const { World, ColliderDesc, RigidBodyDesc } = RAPIER;
  const world = new World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(ColliderDesc.cuboid(100, 0.5, 100).setTranslation(0, -0.5, 0));
  for (const { x, y, z } of CRATES) {
    const body = world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, y, z).setCanSleep(false));
    world.createCollider(ColliderDesc.cuboid(0.5, 0.5, 0.5), body);
  }
  return () => world.step();
}

/** All take the same number of ticks, so that they stay at the same moment of the scene. */
function timed(step) {
  times(SETTLING_TICKS, step);
  return async () => (await cpuTime(() => times(TICKS, step))) / TICKS;
}

export default async function bodies({ alternate }) {
  const steps = [
    await tandem(BodyShape3D({ width: 1, height: 1, depth: 1 })),
    await tandem(Mesh, BodyShape3D),
    await bare(),
  ];
  const [sized, fitted, peer] = await alternate(9, ...steps.map(timed));
  const row = { unit: 'ms', peer, peerName: 'bare Rapier', limit: 1.3 };
  return [
    { name: 'A tick with 1,000 awake bodies in 3D', ours: sized, ...row },
    { name: 'A tick with 1,000 awake bodies in 3D, fitted to their meshes', ours: fitted, ...row },
  ];
}
