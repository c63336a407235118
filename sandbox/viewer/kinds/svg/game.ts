import { Camera, Sprite, defineGame, svg } from 'tandem-engine';
import { panAndZoom } from '../../pan-and-zoom';

const SIDE = 1024;
const MARGIN = 1.2;

export default defineGame({
  params: { url: '' },
  plugins: [panAndZoom],
  assets: ({ url }) => ({ picture: svg(url, { width: SIDE, height: SIDE }) }),
  setup(world) {
    world.spawn(
      Camera({ width: SIDE * MARGIN, height: SIDE * MARGIN, fit: 'expand', clearColor: '#30343f' }),
    );
    world.spawn(Sprite({ image: 'picture' }));
  },
  view: () => `drawn within ${SIDE}×${SIDE}`,
});
