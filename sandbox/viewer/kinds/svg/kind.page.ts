import { boot } from '../../../shared/boot.page';
import { type Kind, PAN_AND_ZOOM } from '../../kind';
import type game from './game';

export default {
  extensions: ['svg'],
  help: PAN_AND_ZOOM,
  async open({ name, url }) {
    const app = await boot<typeof game>({ game: () => import('./game'), params: { url } });
    document.querySelector('output')!.textContent = `${name} · ${app.view}`;
    return app;
  },
} satisfies Kind;
