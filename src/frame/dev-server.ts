// Under the dev server, hostGames() does not listen: it hands its requests' handlers to the Vite plugin.
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';

/** Every address of a match server begins with this, so that a proxy needs one rule. */
export const MATCH_PATH = '/tandem';

export interface MatchHandlers {
  request(request: IncomingMessage, response: ServerResponse): void;
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  /** Whether a hosted game has loaded an asset from a file of this name. */
  hasLoaded(file: string): boolean;
  close(problem?: string): Promise<void>;
}

export interface Embedding {
  /** The folder that the game's assets count from. */
  readonly root: string;
  take(handlers: Promise<MatchHandlers>): void;
}

/** On the global object, which is all that the plugin and the script that it runs are sure to share. */
export const embedding = globalThis as { tandemEmbedding?: Embedding };
