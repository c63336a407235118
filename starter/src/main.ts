import { start } from 'tandem-engine/page';
import { particleRenderer } from 'tandem-engine/particles/page';

const app = await start({
  canvas: document.querySelector('canvas')!,
  worker: () => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' }),
  renderers: [particleRenderer],
});

// A build leaves this out.
if (import.meta.env.DEV) {
  const { toggleInspector } = await import('tandem-engine/inspector');
  addEventListener('keydown', ({ code }) => code === 'Backquote' && toggleInspector(app));
}
