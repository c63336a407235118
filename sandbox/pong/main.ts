import { meshes } from 'tandem-engine/3d/page';
import { boot } from '../shared/boot.page';
import type game from './game';
import { FocusLost, ToggleFullscreen } from './messages';

const app = await boot<typeof game>({
  worker: () => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' }),
  renderers: [meshes],
});

app.on(ToggleFullscreen, () => app.toggleFullscreen());
addEventListener('blur', () => app.send(FocusLost));

// The style sheet hides the gallery link during play, where a finger could stray onto it.
app.subscribe(({ screen }) => (document.body.dataset.screen = screen));
