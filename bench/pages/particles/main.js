import { particleRenderer } from 'tandem-engine/particles/page';
import { boot } from '../../../sandbox/shared/boot.page.ts';

await boot({
  worker: () => new Worker(new URL('./game.worker.js', import.meta.url), { type: 'module' }),
  renderers: [particleRenderer],
  params: { count: Number(new URLSearchParams(location.search).get('count')) },
});
