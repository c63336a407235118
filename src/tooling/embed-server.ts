import { basename, resolve } from 'node:path';
import { type Plugin, createServerModuleRunner } from 'vite';
import { MATCH_PATH, type MatchHandlers, embedding } from '../frame/dev-server';

const CHANGED = 'The game has changed on the development server. Reload the page.';

/** Runs a project's server script inside the dev server, from the first request for a match, and again after a change. */
export function embedServer(script: string): Plugin {
  let running: Promise<MatchHandlers> | undefined;
  let isOutdated = false;
  let closing: Promise<unknown> = Promise.resolve();
  const stop = (problem?: string): Promise<unknown> => {
    const stopped = running;
    running = undefined;
    isOutdated = false;
    return (closing = closing.then(async () => (await stopped)?.close(problem)).catch(() => {}));
  };

  return {
    name: 'tandem:embed-server',
    apply: 'serve',
    // Found only when a worker first goes online, it would have Vite reload the page in mid-match.
    config: () => ({ optimizeDeps: { include: ['@colyseus/sdk'] } }),
    configureServer(vite) {
      const { root, logger } = vite.config;
      async function start(): Promise<MatchHandlers> {
        await closing;
        let handlers: Promise<MatchHandlers> | undefined;
        embedding.tandemEmbedding = { root, take: (opening) => (handlers = opening) };
        try {
          await createServerModuleRunner(vite.environments.ssr, { hmr: false }).import(resolve(root, script));
        } finally {
          delete embedding.tandemEmbedding;
        }
        if (!handlers) throw new Error(`${script} did not call hostGames() as it was loaded. Call it there.`);
        return handlers;
      }

      vite.middlewares.use((request, response, next) => {
        if (!request.url?.startsWith(`${MATCH_PATH}/`)) return next();
        // Not as soon as the file is saved, or its players would be told of an error just before their pages reload.
        if (isOutdated) void stop(CHANGED);
        (running ??= start()).then(
          (matches) => matches.request(request, response),
          (error: Error) => {
            logger.error(`The match server did not start: ${error.stack}`);
            void stop();
            response
              .writeHead(500)
              .end(
                JSON.stringify({ problem: `The match server did not start: ${error.message}`, final: true }),
              );
          },
        );
      });
      vite.httpServer?.on('upgrade', (request, socket, head) => {
        if (!request.url?.startsWith(`${MATCH_PATH}/`)) return;
        socket.on('error', () => socket.destroy());
        if (running)
          running.then(
            (matches) => matches.upgrade(request, socket, head),
            () => socket.destroy(),
          );
        else socket.destroy();
      });
    },
    async hotUpdate({ file, modules, server }) {
      if (this.environment.name !== 'ssr') return;
      // No module imports an asset.
      if (!modules.length && !(await running?.catch(() => undefined))?.hasLoaded(basename(file))) return;
      isOutdated = true;
      server.environments.client.hot.send({ type: 'custom', event: 'tandem:restart' });
    },
    closeBundle: async () => void (await stop()),
  };
}
