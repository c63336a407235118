import { type BitmapFont, bitmapFont, defineGame } from 'tandem-engine';
import { showFont } from '../font/specimen';

export default defineGame({
  params: { url: '', siblings: {} as Record<string, string> },
  assets: ({ url, siblings }) => ({ shown: bitmapFont(url, { files: siblings }) }),
  setup: showFont,
  view(world) {
    const { size, codePoints } = world.assets.get<BitmapFont>('shown');
    return `size: ${size}, characters: ${codePoints.length}`;
  },
});
