import { start } from 'tandem-engine/page';

const app = await start({ canvas: document.querySelector('canvas')!, game: () => import('./game') });

// A build leaves this out.
if (import.meta.env.DEV) {
  const { toggleInspector } = await import('tandem-engine/inspector');
  addEventListener('keydown', ({ code }) => code === 'Backquote' && toggleInspector(app));
}
