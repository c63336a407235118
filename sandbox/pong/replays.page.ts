import { type App, type PlayOptions, download, showError } from 'tandem-engine/page';

/** K downloads the replay so far. A replay that is dropped on the page, or named by `?replay=`, plays. */
export function offerReplays(app: App): void {
  // The page hears this key itself, so that it works when the game has stopped or hangs.
  addEventListener('keydown', ({ code, repeat, ctrlKey, metaKey, altKey, target }) => {
    if (code !== 'KeyK' || repeat || ctrlKey || metaKey || altKey) return;
    if (target === document.body || target === app.canvas)
      app
        .saveReplay()
        .then((bytes) => download(bytes, 'pong.replay'))
        .catch((error) => showError(app.canvas, error));
  });
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) void play(app, file);
  });
  const query = new URLSearchParams(location.search);
  if (query.has('replay')) void play(app, query.get('replay')!, { paused: query.has('paused') });
}

async function play(app: App, source: File | string, options?: PlayOptions): Promise<void> {
  const { dataset } = document.body;
  try {
    const playback = await app.playReplay(source, options);
    Object.assign(dataset, { state: 'ready', showing: 'replay' });
    await playback.ended;
    if (app.playback === playback) dataset.state = 'ended';
  } catch (error) {
    dataset.state = 'error';
    showError(app.canvas, error as Error);
  }
}
