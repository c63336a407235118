import { type OnDemandOptions, onDemand } from 'tandem-engine/page';
import { boot } from '../shared/boot.page';
import type game from './game';
import { FocusLost, ToggleFullscreen, Touchscreen } from './messages';
import { offerOnline, wantedMatch } from './online.page';
import { offerVideos } from './recording/offer.page';
import { offerReplays } from './replays/offer.page';

const loadMeshes: OnDemandOptions['load'] = async () => (await import('tandem-engine/3d/page')).meshRenderer;

const online = wantedMatch();
const app = await boot<typeof game>({
  game: () => import('./game'),
  online,
  // The game tells of a lost match on a screen of its own.
  onOnlineError() {},
  // The title screen is flat.
  renderers: [onDemand({ name: 'meshes', spatial: true, load: loadMeshes })],
});

/** A replay has a local part of its own, so the game is told again after one. */
function describeDevice(): void {
  if (matchMedia('(pointer: coarse)').matches) app.send(Touchscreen);
}

describeDevice();
offerOnline(app);
offerReplays(app, describeDevice);
offerVideos(app);
document.body.toggleAttribute('data-online', !!online);
// The whole page, since the recording's badge and buttons lie over the canvas.
app.on(ToggleFullscreen, () => app.toggleFullscreen(document.documentElement));
addEventListener('blur', () => app.send(FocusLost));

// Early enough that a match need not wait when the camera swings down. A failure is reported if it comes to that.
app.subscribe(({ screen }) => screen === 'playing' && loadMeshes().catch(() => {}));

// The style sheet hides the gallery link during play, where a finger could stray onto it, and labels replays.
app.subscribe(({ screen }) => {
  const showing = app.playback ? 'replay' : app.reviewing ? 'past' : 'game';
  Object.assign(document.body.dataset, { screen, showing });
});
