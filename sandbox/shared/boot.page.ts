import { type App, type StartOptions, showError, start } from 'tandem-engine/page';
import { connectCaptionKeys } from './caption-keys.page';
import { connectInspector } from './inspect.page';

declare global {
  interface Window {
    app: App;
  }
}

type Options<Game> = Omit<Parameters<typeof start<Game>>[0], 'canvas'> &
  Partial<Pick<StartOptions, 'canvas'>> & {
    /** Takes the place of the error panel when a match cannot be joined, or ends. */
    onOnlineError?(error: Error): void;
  };

connectInspector();
addEventListener('tandem:swapped', () => (document.body.dataset.state = 'ready'));

/**
 * Starts a sandbox page's game on its canvas, and tells scripts how that went through `window.app` and
 * `document.body.dataset.state`. The query string may hold `seed`, `paused` and `overlay`.
 * The backquote key or the Inspect button opens the inspector.
 */
export async function boot<Game>({
  onOnlineError,
  ...options
}: Options<Game>): ReturnType<typeof start<Game>> {
  const canvas = document.querySelector('canvas')!;
  const query = new URLSearchParams(location.search);
  const { dataset } = document.body;
  let running: App | undefined = undefined;
  const app = await start<Game>({
    canvas,
    seed: query.get('seed') ?? undefined,
    paused: query.has('paused'),
    overlay: query.has('overlay'),
    onError(error) {
      if (error.code === 'online' && onOnlineError) return onOnlineError(error);
      // A game goes on without a lazy asset, or offers to fetch it again.
      if (error.code !== 'asset' || !running || running.error) dataset.state = 'error';
      showError(canvas, error, () => running && !running.error && (dataset.state = 'ready'));
    },
    ...options,
  });
  connectCaptionKeys();
  window.app = running = app;
  dataset.state = 'ready';
  return app;
}
