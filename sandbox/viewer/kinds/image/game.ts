import { Camera, Sprite, defineGame, image } from 'tandem-engine';

const MARGIN = 1.2;

export default defineGame({
  params: { url: '' },
  assets: ({ url }) => ({ picture: image(url, { filter: 'nearest', mipmaps: true }) }),
  setup(world) {
    const { width, height } = world.assets.get<{ width: number; height: number }>('picture');
    world.spawn(
      Camera({ width: width * MARGIN, height: height * MARGIN, fit: 'expand', clearColor: '#30343f' }),
    );
    world.spawn(Sprite({ image: 'picture' }));
  },
});
