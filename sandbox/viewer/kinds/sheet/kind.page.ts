import { boot } from '../../../shared/boot.page';
import { type Kind, PAN_AND_ZOOM } from '../../kind';
import type game from './game';

export default {
  extensions: ['json', 'xml'],
  help: PAN_AND_ZOOM,
  async open({ name, url, siblings }) {
    const app = await boot<typeof game>({
      game: () => import('./game'),
      params: { url, siblings },
    });
    document.querySelector('output')!.textContent = `${name} · ${app.view}`;
    return app;
  },
} satisfies Kind;
