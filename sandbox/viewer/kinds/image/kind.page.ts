import { boot } from '../../../shared/boot.page';
import type { Kind } from '../../kind';
import type game from './game';

export default {
  extensions: ['png', 'jpg', 'jpeg', 'webp', 'gif', 'avif', 'bmp'],
  open: ({ url }) =>
    boot<typeof game>({
      game: () => import('./game'),
      params: { url },
    }),
} satisfies Kind;
