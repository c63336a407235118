// Bundled and run by toolchain.test.ts, in a process that has no DOM, timers or workers.
import { Transform, Velocity, defineGame } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';

const sim = await simulate(
  defineGame({
    actions: { go: ['Space'] },
    setup: (world) => world.spawn(Velocity),
    systems: [(world) => world.set(world.single(Velocity), Velocity, { x: world.input.axis('go') * 60 })],
  }),
);
sim.hold('Space').step(30);
process.stdout.write(String(sim.world.get(sim.world.single(Velocity), Transform).x));
