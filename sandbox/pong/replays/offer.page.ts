import { type PlayOptions, download, showError } from 'tandem-engine/page';
import { onKeys } from '../keys.page';
import { FocusLost } from '../messages';
import { notify } from '../recording/notice.page';
import type { PongApp } from '../recording/offer.page';
import { Theatre } from './theatre.page';

/** K downloads the replay so far. A replay that is dropped on the page, or named by `?replay=`, plays. */
export function offerReplays(app: PongApp, onLeft: () => void): void {
  const { dataset } = document.body;
  const fail = (error: Error): void => {
    // The match must not go on under the panel.
    app.send(FocusLost);
    dataset.state = 'error';
    showError(app.canvas, error, () => app.error || (dataset.state = theatre.hasEnded ? 'ended' : 'ready'));
  };
  const theatre = new Theatre(app, onLeft, fail);
  const play = (source: File | string, options?: PlayOptions): void => {
    if (app.net.status === 'offline') theatre.show(source, options).catch(fail);
    else notify('LEAVE THE MATCH TO WATCH A REPLAY');
  };

  // The page hears this key itself, so that it works when the game has stopped or hangs.
  onKeys(app, { KeyK: () => app.saveReplay().then((bytes) => download(bytes, 'pong.replay'), fail) });
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) play(file);
  });
  const query = new URLSearchParams(location.search);
  if (query.has('replay')) play(query.get('replay')!, { paused: query.has('paused') });
}
