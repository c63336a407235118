import { boot } from '../../../shared/boot.page';
import type { Kind } from '../../kind';
import type game from './game';

export default {
  extensions: ['tmx', 'tmj', 'tx', 'tj', 'tsx', 'tsj'],
  async open({ name, url, siblings }, extension) {
    const address = new URL(url, location.href).href;
    const app = await boot<typeof game>({
      worker: () => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' }),
      params: { url: address, path: name in siblings ? name : address, extension, siblings },
    });
    document.querySelector('output')!.textContent = `${name} · ${app.view}`;
    return app;
  },
} satisfies Kind;
