import { meshRenderer } from 'tandem-engine/3d/page';
import { boot } from '../../shared/boot.page';

await boot({
  worker: () => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' }),
  renderers: [meshRenderer],
});
