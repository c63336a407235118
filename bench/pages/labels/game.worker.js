import { Text, Transform, defineGame } from 'tandem-engine';
import { serve } from 'tandem-engine/worker';
import { HEIGHT, LABELS, SIZE, WIDTH, placeOf, textOf } from './scene.js';

function setup(world) {
  for (let label = 0; label < LABELS; label++) {
    const { x, y } = placeOf(label);
    world.spawn(
      Transform({ x: x - WIDTH / 2, y: HEIGHT / 2 - y }),
      Text({ text: textOf(label, 0), size: SIZE }),
    );
  }
}

function count(world) {
  const { text } = world.columns(Text);
  world.query(Text).forEach((entity, label) => (text[entity] = textOf(label, world.tick)));
}

serve(defineGame({ setup, systems: [count] }));
