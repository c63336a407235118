import { Circle, Transform, defineGame } from 'tandem-engine';
import { serve } from 'tandem-engine/worker';

function steer(world) {
  const { x } = world.columns(Transform);
  for (const e of world.query(Circle)) x[e] += world.input.axis('move') * 300 * world.dt;
}

serve(
  defineGame({
    actions: { move: { negative: ['ArrowLeft'], positive: ['ArrowRight'] } },
    setup: (world) => world.spawn(Circle({ radius: 6 })),
    systems: [steer],
  }),
);
