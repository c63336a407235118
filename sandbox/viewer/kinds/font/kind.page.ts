import { boot } from '../../../shared/boot.page';
import type { Kind } from '../../kind';
import type game from './game';

export default {
  extensions: ['ttf', 'otf', 'ttc', 'woff', 'woff2'],
  open: ({ url }) =>
    boot<typeof game>({
      worker: () => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' }),
      params: { url },
    }),
} satisfies Kind;
