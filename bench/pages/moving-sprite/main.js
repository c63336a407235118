import { start } from 'tandem-engine/page';

window.app = await start({
  canvas: document.querySelector('canvas'),
  worker: () => new Worker(new URL('./game.worker.js', import.meta.url), { type: 'module' }),
});
document.body.dataset.state = 'ready';
