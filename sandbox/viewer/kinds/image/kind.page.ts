import { boot } from '../../../shared/boot.page';
import type { Kind } from '../../kind';
import type game from './game';

export default {
  extensions: ['png', 'jpg', 'jpeg', 'webp', 'gif', 'avif', 'bmp'],
  open: ({ url }) =>
    boot<typeof game>({
      worker: () => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' }),
      params: { url },
    }),
} satisfies Kind;
