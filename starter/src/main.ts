import { start } from 'tandem-engine/page';

const app = await start({ canvas: document.querySelector('canvas')!, game: () => import('./game') });

// A build leaves this out.
if (import.meta.env.DEV) {
  const { offerInspector } = await import('tandem-engine/inspector');
  offerInspector(app);
}
