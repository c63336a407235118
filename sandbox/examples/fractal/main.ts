import { effectsRenderer } from 'tandem-engine/effects/page';
import { boot } from '../../shared/boot.page';

await boot({
  worker: () => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' }),
  renderers: [effectsRenderer],
});
