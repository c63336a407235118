import { boot } from '../../../shared/boot.page';
import { type Kind, PAN_AND_ZOOM } from '../../kind';
import type game from './game';

export default {
  extensions: ['tmx', 'tmj', 'tx', 'tj', 'tsx', 'tsj'],
  help: PAN_AND_ZOOM,
  async open({ name, url, siblings }, extension) {
    const address = new URL(url, location.href).href;
    const app = await boot<typeof game>({
      game: () => import('./game'),
      params: { url: address, path: name in siblings ? name : address, extension, siblings },
    });
    document.querySelector('output')!.textContent = `${name} · ${app.view}`;
    return app;
  },
} satisfies Kind;
