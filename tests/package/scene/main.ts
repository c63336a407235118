import { meshRenderer } from 'tandem-engine/3d/page';
import { start } from 'tandem-engine/page';

const app = await start({
  canvas: document.querySelector('canvas')!,
  worker: () => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' }),
  renderers: [meshRenderer],
  paused: true,
});
Object.assign(window, { app });
document.body.dataset.state = 'ready';
