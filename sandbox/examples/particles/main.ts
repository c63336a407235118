import { particleRenderer } from 'tandem-engine/particles/page';
import { boot } from '../../shared/boot.page';

await boot({
  worker: () => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' }),
  renderers: [particleRenderer],
});
