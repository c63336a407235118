import { boot } from '../../../shared/boot.page';
import { type Kind, PAN_AND_ZOOM } from '../../kind';
import type game from './game';

export default {
  extensions: ['png', 'jpg', 'jpeg', 'webp', 'gif', 'avif', 'bmp'],
  help: PAN_AND_ZOOM,
  open: ({ url }) =>
    boot<typeof game>({
      game: () => import('./game'),
      params: { url },
    }),
} satisfies Kind;
