import { Sprite, Transform, defineGame, pixels } from 'tandem-engine';
import { serve } from 'tandem-engine/worker';
import { HEIGHT, WIDTH } from '../../../sandbox/stress/scene.ts';
import { SIZE, SPRITES, TEXTURES, cornerOf, texel } from './scene.js';

function texture(index) {
  const texels = Array.from({ length: SIZE * SIZE }, (_, i) => texel(index, i % SIZE, Math.floor(i / SIZE)));
  return [`texture ${index}`, pixels({ width: SIZE, height: SIZE, data: Uint8Array.from(texels.flat()) })];
}

serve(
  defineGame({
    assets: Object.fromEntries(Array.from({ length: TEXTURES }, (_, index) => texture(index))),
    setup(world) {
      for (let i = 0; i < SPRITES; i++) {
        const { x, y } = cornerOf(i);
        const place = Transform({ x: x + (SIZE - WIDTH) / 2, y: (HEIGHT - SIZE) / 2 - y });
        world.spawn(place, Sprite({ image: `texture ${i % TEXTURES}` }));
      }
    },
  }),
);
