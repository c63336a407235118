import { type Endpoint, expose, transfer } from 'comlink';
import { TandemError } from '../errors';
import type { Game } from '../simulation/game';
import { toErrorData } from './error-data';
import { GameServer } from './game-server';
import type { AdvanceReply, Call, Farewell, Greeting, Result } from './protocol';

/** During a hot reload the worker's script runs again, and its game goes here. */
export const serving: { instead?(game: Game): unknown } = {};

/** Marks the global object, which is all that two copies of this module share. */
const SERVED = Symbol.for('tandem:served');

/** A second server would answer the page's calls as well, with no game started. */
function claimWorker(): void {
  if (SERVED in globalThis) {
    throw new TandemError(
      'worker',
      'serve() ran twice in one worker. Call it once. Safari also runs the script again if a lazy chunk imports it: ' +
        "build with tandem() from tandem-engine/vite, or start the worker from a file that is only import('./game.worker').",
    );
  }
  Object.assign(globalThis, { [SERVED]: true });
}

/** Runs a game in this worker, for the page that called `start()`. */
export function serve(game: Game, endpoint: Endpoint = globalThis as Endpoint): void {
  if (serving.instead) return void serving.instead(game);
  const isWorker = endpoint === (globalThis as Endpoint);
  if (isWorker) claimWorker();
  const server = new GameServer(game);
  expose(async (call: Call, argument: never): Promise<Result<unknown>> => {
    try {
      const value = await server[call](argument);
      return transfer({ value }, call === 'advance' ? (value as AdvanceReply).frame.picture.buffers : []);
    } catch (error) {
      return { error: toErrorData(error) };
    }
  }, endpoint);
  if (isWorker) {
    const close = globalThis.close.bind(globalThis);
    globalThis.close = () => {
      endpoint.postMessage('tandem:closed' satisfies Farewell);
      close();
    };
  }
  endpoint.postMessage('tandem:serving' satisfies Greeting);
}
