import { createRoomCode } from 'tandem-engine/page';
import { boot } from '../shared/boot.page';
import type game from './game';
import { FocusLost, GoTo, ShareLink } from './messages';

// A game for two is an address, `?online=CODE`, so joining one, reloading it and passing it on are the same thing.
const query = new URLSearchParams(location.search);
const app = await boot<typeof game>({
  game: () => import('./game'),
  online: query.has('online') && {
    room: query.get('online') || undefined,
    latency: Number(query.get('latency')),
  },
  // The game tells of a lost connection on a page of its own.
  onOnlineError() {},
});

app.on(GoTo, async (place) => {
  await app.leave();
  location.assign(location.pathname + (place === 'newRoom' ? `?online=${createRoomCode()}` : ''));
});
app.on(ShareLink, async () => {
  const url = `${location.origin}${location.pathname}?online=${encodeURIComponent(app.net.room)}`;
  try {
    await navigator.clipboard.writeText(url);
  } catch {
    // An insecure page has no clipboard.
    prompt(document.title, url);
  }
});
addEventListener('blur', () => app.send(FocusLost));
// The browser may bring a page back just as it was left, with its connection gone.
addEventListener('pageshow', (event) => event.persisted && query.has('online') && location.reload());

function markPage(): void {
  document.body.dataset.page = app.view.page;
  document.documentElement.lang = app.view.language;
}

markPage();
app.subscribe(markPage);
