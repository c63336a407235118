import { Rectangle, Transform, Velocity, defineGame } from 'tandem-engine';
import { serve } from 'tandem-engine/worker';
import { HEIGHT, SPEED, TICK_RATE, WIDTH, think } from './scene.js';

const square = [
  Rectangle({ width: HEIGHT, height: HEIGHT }),
  Transform({ x: -WIDTH / 2 }),
  Velocity({ x: SPEED }),
];

serve(defineGame({ tickRate: TICK_RATE, setup: (world) => world.spawn(...square), systems: [think] }));
