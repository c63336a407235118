import { lightRenderer } from 'tandem-engine/light/page';
import { boot } from '../../../sandbox/shared/boot.page.ts';

await boot({
  worker: () => new Worker(new URL('./game.worker.js', import.meta.url), { type: 'module' }),
  renderers: [lightRenderer],
  params: { count: Number(new URLSearchParams(location.search).get('count')) },
});
