import { boot } from '../../../shared/boot.page';
import type { Kind } from '../../kind';
import type game from './game';

export default {
  extensions: ['ttf', 'otf', 'ttc', 'woff', 'woff2'],
  open: ({ url }) =>
    boot<typeof game>({
      game: () => import('./game'),
      params: { url },
    }),
} satisfies Kind;
