import { meshRenderer } from 'tandem-engine/3d/page';
import { boot } from '../shared/boot.page';
import type game from './game';
import { FocusLost, ToggleFullscreen } from './messages';
import { offerVideos } from './recording/offer.page';
import { offerReplays } from './replays.page';

const app = await boot<typeof game>({
  worker: () => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' }),
  renderers: [meshRenderer],
});

offerReplays(app);
offerVideos(app);
app.on(ToggleFullscreen, () => app.toggleFullscreen());
addEventListener('blur', () => app.send(FocusLost));

// The style sheet hides the gallery link during play, where a finger could stray onto it, and labels replays.
app.subscribe(({ screen }) => {
  const showing = app.playback ? 'replay' : app.reviewing ? 'past' : 'game';
  Object.assign(document.body.dataset, { screen, showing });
});
