import { Camera, Sprite, defineGame, image } from 'tandem-engine';
import { panAndZoom } from '../../pan-and-zoom';

const MARGIN = 1.2;

export default defineGame({
  params: { url: '' },
  plugins: [panAndZoom],
  assets: ({ url }) => ({ picture: image(url, { filter: 'nearest', mipmaps: true }) }),
  setup(world) {
    const { width, height } = world.assets.get<{ width: number; height: number }>('picture');
    world.spawn(
      Camera({ width: width * MARGIN, height: height * MARGIN, fit: 'expand', clearColor: '#30343f' }),
    );
    world.spawn(Sprite({ image: 'picture' }));
  },
});
