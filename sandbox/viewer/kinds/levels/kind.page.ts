import { boot } from '../../../shared/boot.page';
import { type Kind, PAN_AND_ZOOM } from '../../kind';
import type game from './game';

// Kinds are tried in the order of their folders, so a world comes before the maps that are dropped with it.
export default {
  extensions: ['ldtk', 'world'],
  help: PAN_AND_ZOOM,
  async open({ name, url, siblings }, extension) {
    const address = new URL(url, location.href).href;
    const level = new URLSearchParams(location.search).get('level') ?? '';
    const app = await boot<typeof game>({
      game: () => import('./game'),
      params: { url: address, path: name in siblings ? name : address, extension, siblings, level },
    });
    document.querySelector('output')!.textContent = `${name} · ${app.view}`;
    return app;
  },
} satisfies Kind;
