import { createRoomCode, start } from 'tandem-engine/page';

// The room's code is in the address, so whoever opens that joins this match.
const room = new URLSearchParams(location.search).get('room') ?? createRoomCode();
history.replaceState(null, '', `?room=${encodeURIComponent(room)}`);

const app = await start({
  canvas: document.querySelector('canvas')!,
  game: () => import('./game'),
  online: { room },
});

// A build leaves this out.
if (import.meta.env.DEV) {
  const { offerInspector } = await import('tandem-engine/inspector');
  offerInspector(app);
}
