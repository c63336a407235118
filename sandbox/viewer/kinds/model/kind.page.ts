import { boot } from '../../../shared/boot.page';
import type { Kind } from '../../kind';
import type game from './game';

export default {
  extensions: ['glb', 'gltf', 'obj'],
  async open({ name, url, siblings }) {
    const app = await boot<typeof game>({
      game: () => import('./game'),
      params: { name, url, siblings },
    });
    const showCaption = (): void => {
      document.querySelector('output')!.textContent = [name, ...app.view].join(' · ');
    };
    app.subscribe(showCaption);
    showCaption();
    return app;
  },
} satisfies Kind;
