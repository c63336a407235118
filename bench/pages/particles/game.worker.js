import { Transform, Velocity, childOf, defineGame } from 'tandem-engine';
import { Emitter, particles } from 'tandem-engine/particles';
import { serve } from 'tandem-engine/worker';

const EMITTERS = 20;

// The emitters move, which is the dearer case: each then adds to its history in every tick.
function setup(world, { count }) {
  const wheel = world.spawn(Velocity({ spin: 1 }));
  const emitter = Emitter({
    rate: count / EMITTERS,
    prewarm: true,
    speed: 100,
    speedVariation: 1,
    sizes: [2],
    colors: ['white'],
  });
  for (let i = 0; i < EMITTERS; i++) {
    const angle = (i / EMITTERS) * 2 * Math.PI;
    world.spawn(childOf(world.spawn(childOf(wheel), Transform({ angle }))), Transform({ x: 200 }), emitter);
  }
}

serve(defineGame({ params: { count: 0 }, plugins: [particles()], setup }));
