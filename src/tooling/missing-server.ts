import type { Plugin } from 'vite';
import { MATCH_PATH } from '../frame/dev-server';

/** Tells a game that goes online under a dev server without a match server which option is missing. */
export function explainMissingServer(): Plugin {
  return {
    name: 'tandem:missing-server',
    // The returned function runs after Vite has added its proxy, which may lead to a match server.
    configureServer: (vite) => () => {
      // The app around Vite may answer by itself.
      if (vite.config.server.middlewareMode) return;
      vite.middlewares.use(`${MATCH_PATH}/join`, (request, response) => {
        const problem =
          `No match server answers at ${request.headers.host}. ` +
          "In vite.config.ts, name the script that calls hostGames(), as in tandem({ server: 'src/server.ts' }).";
        response.writeHead(404, { 'content-type': 'application/json' });
        response.end(JSON.stringify({ problem, final: false }));
      });
    },
  };
}
