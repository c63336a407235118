import type { App } from 'tandem-engine/page';
import type game from '../game';
import { onClick, onKeys } from '../keys.page';
import { ToggleRecording } from '../messages';
import { notify } from './notice.page';
import type { Studio } from './studio.page';
import './style.css';

export type PongApp = App<ReturnType<NonNullable<(typeof game)['view']>>>;

const CONTROLS = `
  <div id="recording" role="timer" hidden></div>
  <div id="videos">
    <button id="rally" hidden><kbd>X</kbd> FINAL RALLY VIDEO</button>
    <button id="rally-gif" hidden><kbd>G</kbd> GIF</button>
    <button id="clip" hidden><kbd>C</kbd> LAST 15 S</button>
    <span id="rendering" hidden>
      <progress aria-label="Making the video"></progress>
      <span></span>
      <button>CANCEL</button>
    </span>
    <span id="notice" role="status"></span>
  </div>`;

/** R records, C saves the last 15 seconds of play, and the win screen offers the final rally. */
export function offerVideos(app: PongApp): void {
  document.body.insertAdjacentHTML('beforeend', CONTROLS);
  const [rally, gif, clip] = document.querySelectorAll<HTMLElement>('#videos > button');
  let studio: Promise<Studio> | undefined;
  // The code for video loads with the first match, or the first key that needs it.
  const use = (action: (studio: Studio) => unknown) => (): void => {
    studio ??= import('./studio.page').then(({ Studio }) => new Studio(app));
    studio.then(action).catch((error: Error) => error.name === 'AbortError' || notify(error.message));
  };
  const keys = {
    KeyR: use((studio) => studio.toggleRecording()),
    KeyC: use((studio) => studio.saveRecent()),
    KeyX: use((studio) => rally.hidden || studio.renderRally('mp4')),
    KeyG: use((studio) => rally.hidden || studio.renderRally('gif')),
  };
  onKeys(app, keys);
  app.on(ToggleRecording, keys.KeyR);
  onClick('#clip', keys.KeyC);
  onClick('#rally', keys.KeyX);
  onClick('#rally-gif', keys.KeyG);

  const keepRecent = use((studio) => studio.keepRecent());
  app.subscribe(({ screen }) => {
    rally.hidden = gif.hidden = screen !== 'over' || app.reviewing;
    clip.hidden = rally.hidden && (screen !== 'paused' || app.net.status !== 'offline');
    if (screen === 'playing' && !app.paused) keepRecent();
  });
}
