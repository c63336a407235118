/** Where a game stands with its match. It is `waiting` until the game's least number of players are in. */
export type NetStatus = 'offline' | 'connecting' | 'waiting' | 'playing' | 'reconnecting' | 'ended';

/** How the connection is doing. */
export interface NetState {
  readonly status: NetStatus;
  /** The code by which others can join this match, once it is known. */
  readonly room: string;
  /** Once the status is `ended`: why, in words for the player. */
  readonly problem: string;
  /** Milliseconds to the server and back. */
  readonly roundTrip: number;
  /** The ticks by which this machine's own input is held back, from 0 to 2. */
  readonly inputDelay: number;
  /** The last tick of the shared part that no rollback can change. */
  readonly confirmedTick: number;
  /** How often a prediction was wrong, and how often the state differed from the server's. */
  readonly rollbacks: number;
  readonly desyncs: number;
  /** The hash that was last compared with the server's, which happens about once a second. */
  readonly checked: { readonly tick: number; readonly hash: string } | undefined;
  /** Bytes a second. */
  readonly sent: number;
  readonly received: number;
}

export const OFFLINE: NetState = {
  ...{ status: 'offline', room: '', problem: '', roundTrip: 0, inputDelay: 0, confirmedTick: Infinity },
  ...{ rollbacks: 0, desyncs: 0, checked: undefined, sent: 0, received: 0 },
};

/** Which match `start` joins. */
export interface OnlineOptions {
  /** A code of up to 32 letters, digits, dashes and underscores. The room is made if need be. Without one, a quick match. */
  readonly room?: string;
  /** The server's address; by default the page's own origin. */
  readonly server?: string;
  /** The game's name on a server that has several. */
  readonly game?: string;
  /** For the first player at this machine. */
  readonly name?: string;
  /** Watches, and takes no seat. */
  readonly spectate?: boolean;
  /** Text for the server's `admit` hook, such as a login token. */
  readonly credentials?: string;
  /** For trying a game out: milliseconds to add to the round trip. */
  readonly latency?: number;
}
