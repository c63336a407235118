// All that a match needs of a network. Colyseus fills it for real, and simulateMatch() for tests.
import { TandemError } from '../errors';

/** One end of a connection, which delivers messages whole and in order until it closes. */
export interface Link {
  send(bytes: Uint8Array): void;
  /** Its listener hears nothing more. */
  close(): void;
}

export interface LinkListener {
  onMessage(bytes: Uint8Array): void;
  onClose(): void;
}

export interface JoinRequest {
  /** Stands for the client's rules and assets. */
  readonly build: string;
  /** Without one, any match that has the seats. */
  readonly room?: string;
  /** From an earlier ticket for that room, which must then still exist. */
  readonly token?: string;
  /** Of the players at the client's machine. */
  readonly names: readonly string[];
}

/** A place in a match. */
export interface Admission {
  readonly room: string;
  readonly token: string;
  readonly seed: number | string;
}

export interface Transport {
  /** Rejects with a `Refusal`, or with any other error if the server cannot be reached. */
  join(request: JoinRequest): Promise<Admission & { open(listener: LinkListener): Link }>;
}

/** The server's answer that asking again would not change. Its message is for the player. */
export class Refusal extends TandemError {
  constructor(message: string) {
    super('online', message);
  }
}

export const OTHER_BUILD = 'This page has another version of the game than the server. Reload the page.';
export const MATCH_GONE =
  'This match has ended: everybody had left, or its server has stopped. Start a new one.';

/** The one type of message, for Colyseus. */
export const BYTES = 0;
