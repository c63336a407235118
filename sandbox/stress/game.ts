import { Sprite, defineGame, pixels } from 'tandem-engine';
import { bounce, bouncing } from './bounce';
import { SPRITE_SIZE, textureBytes } from './scene';

export default defineGame({
  params: { sprites: 10_000, textures: 8 },
  capacity: ({ sprites }) => sprites + 1,
  assets: ({ textures }) =>
    Object.fromEntries(
      Array.from({ length: textures }, (_, index) => [
        `texture ${index}`,
        pixels({ width: SPRITE_SIZE, height: SPRITE_SIZE, data: textureBytes(index) }),
      ]),
    ),
  setup(world, { sprites, textures }) {
    for (let i = 0; i < sprites; i++)
      world.spawn(...bouncing(world), Sprite({ image: `texture ${i % textures}` }));
  },
  systems: [bounce],
});
