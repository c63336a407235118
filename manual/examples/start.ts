// What the manual's examples get as `tandem-engine/page`.
import { type App, type StartOptions, start as startGame } from 'tandem-engine/page';

export * from 'tandem-engine/page';

/**
 * Starts a game offline, since the site may have no match server. As on the sandbox's pages, the query string may hold
 * `seed` and `paused`, and `window.app` and `document.body.dataset.state` tell how it went.
 */
export async function start(options: StartOptions): Promise<App> {
  const query = new URLSearchParams(location.search);
  const { dataset } = document.body;
  try {
    window.app = await startGame({
      ...options,
      online: undefined,
      seed: options.seed ?? query.get('seed') ?? undefined,
      paused: options.paused || query.has('paused'),
    });
    dataset.state = 'ready';
    return window.app;
  } finally {
    dataset.state ??= 'error';
    frameElement?.dispatchEvent(new Event('started'));
  }
}
