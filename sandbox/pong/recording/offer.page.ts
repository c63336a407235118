import type { App } from 'tandem-engine/page';
import type game from '../game';
import { notify } from './notice.page';
import type { Studio } from './studio.page';
import './style.css';

export type PongApp = App<ReturnType<NonNullable<(typeof game)['view']>>>;

const CONTROLS = `
  <div id="video-keys">R: RECORD · C: SAVE THE LAST 15 SECONDS</div>
  <div id="recording" role="timer" hidden></div>
  <div id="videos">
    <span id="rally" hidden>
      FINAL RALLY
      <button data-format="mp4"><kbd>X</kbd> VIDEO</button>
      <button data-format="gif"><kbd>G</kbd> GIF</button>
    </span>
    <span id="rendering" hidden>
      <progress aria-label="Making the video"></progress>
      <span></span>
      <button>CANCEL</button>
    </span>
    <span id="notice" role="status"></span>
  </div>`;

/** R records, C saves the last 15 seconds, and the win screen offers the final rally. */
export function offerVideos(app: PongApp): void {
  document.body.insertAdjacentHTML('beforeend', CONTROLS);
  const rally = document.querySelector<HTMLElement>('#rally')!;
  let studio: Promise<Studio> | undefined;
  // The code for video loads with the first match, or the first key that needs it.
  const use = (action: (studio: Studio) => unknown): void => {
    studio ??= import('./studio.page').then(({ Studio }) => new Studio(app));
    studio.then(action).catch((error: Error) => error.name === 'AbortError' || notify(error.message));
  };
  const keys: Record<string, (studio: Studio) => unknown> = {
    KeyR: (studio) => studio.toggleRecording(),
    KeyC: (studio) => studio.saveRecent(),
    KeyX: (studio) => rally.hidden || studio.renderRally('mp4'),
    KeyG: (studio) => rally.hidden || studio.renderRally('gif'),
  };
  addEventListener('keydown', ({ code, repeat, ctrlKey, metaKey, altKey, target }) => {
    if (!keys[code] || repeat || ctrlKey || metaKey || altKey) return;
    if (target === document.body || target === app.canvas) use(keys[code]);
  });
  for (const button of rally.querySelectorAll('button')) {
    button.addEventListener('click', () => {
      // The keys belong to the game again.
      button.blur();
      use((studio) => studio.renderRally(button.dataset.format as 'mp4' | 'gif'));
    });
  }
  app.subscribe(({ screen }) => {
    rally.hidden = screen !== 'over' || app.reviewing;
    if (screen === 'playing' && !app.paused) use((studio) => studio.keepRecent());
  });
}
