import { meshRenderer } from 'tandem-engine/3d/page';
import { boot } from '../../../sandbox/shared/boot.page.ts';

await boot({
  worker: () => new Worker(new URL('./game.worker.js', import.meta.url), { type: 'module' }),
  renderers: [meshRenderer],
});
