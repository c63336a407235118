import { type Endpoint, expose, transfer } from 'comlink';
import type { Game } from '../simulation/game';
import { GameServer, toErrorData } from './game-server';
import type { AdvanceReply, Call, Farewell, Greeting, Result } from './protocol';

/** During a hot reload the worker's script runs again, and its game goes here. */
export const serving: { instead?(game: Game): unknown } = {};

/** Runs a game in this worker, for the page that called `start()`. */
export function serve(game: Game, endpoint: Endpoint = globalThis as Endpoint): void {
  if (serving.instead) return void serving.instead(game);
  const server = new GameServer(game);
  expose(async (call: Call, argument: never): Promise<Result<unknown>> => {
    try {
      const value = await server[call](argument);
      return transfer({ value }, call === 'advance' ? (value as AdvanceReply).frame.picture.buffers : []);
    } catch (error) {
      return { error: toErrorData(error) };
    }
  }, endpoint);
  if (endpoint === (globalThis as Endpoint)) {
    const close = globalThis.close.bind(globalThis);
    globalThis.close = () => {
      endpoint.postMessage('tandem:closed' satisfies Farewell);
      close();
    };
  }
  endpoint.postMessage('tandem:serving' satisfies Greeting);
}
