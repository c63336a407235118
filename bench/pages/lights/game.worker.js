import { Camera, Transform, Velocity, childOf, defineGame } from 'tandem-engine';
import { Darkness, Light, ShadowCaster, lighting } from 'tandem-engine/light';
import { serve } from 'tandem-engine/worker';

const [COLUMNS, ROWS] = [25, 20];

// 500 boxes, all in view, and none touching another. Every light moves, so its list of edges keeps changing.
function setup(world, { count }) {
  world.spawn(Camera({ clearColor: count ? 'white' : 'black' }));
  for (let i = 0; i < COLUMNS * ROWS; i++) {
    const place = { x: (i % COLUMNS) * 32 - 384, y: Math.floor(i / COLUMNS) * 30 - 285 };
    world.spawn(Transform(place), ShadowCaster({ width: 6, height: 6 }));
  }
  if (count) world.spawn(Darkness({ ambient: 'black' }));
  for (let i = 0; i < count; i++) {
    const place = { x: (i % 8) * 96 - 336, y: Math.floor(i / 8) * 72 - 252 };
    const pivot = world.spawn(Transform({ ...place, angle: i }), Velocity({ spin: 2 }));
    world.spawn(childOf(pivot), Transform({ x: 20 }), Light({ radius: 150, intensity: 0.3 }));
  }
}

serve(defineGame({ params: { count: 0 }, plugins: [lighting()], setup }));
