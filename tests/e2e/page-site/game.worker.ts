import { Camera, Sprite, Transform, defineGame, event, pixels } from 'tandem-engine';
import { serve } from 'tandem-engine/worker';

const actions = { jump: ['Space'], duck: ['ArrowDown'], fire: ['MouseLeft'], zoom: ['WheelDown'] };

function breakOnRequest(world) {
  if (world.events(event('Break')).length) throw new Error('asked to');
}

serve(
  defineGame({
    actions,
    capacity: 8,
    assets: { red: pixels({ width: 1, height: 1, data: Uint8Array.of(255, 0, 0, 255) }) },
    setup(world) {
      world.spawn(Camera({ width: 200, height: 100, zoom: 2, clearColor: 'navy' }), Transform({ x: 10 }));
      world.spawn(Sprite({ image: 'red', width: 6 }), Transform({ x: 40, y: -15 }));
    },
    systems: [breakOnRequest],
    view: ({ input }) => ({
      pressed: Object.keys(actions).filter((name) => input.justPressed(name)),
      pointers: input.pointers,
      wheel: input.state.wheel,
    }),
  }),
);
