import type { MatchResult } from '../net/host/authority';

/** Somebody who asks to join. */
export interface Applicant {
  readonly game: string;
  /** The code that they gave, or undefined for a quick match. */
  readonly room: string | undefined;
  /** Of the players at their machine, as they typed them. A spectator has none. */
  readonly names: readonly string[];
  /** What their page gave as `online.credentials`. */
  readonly credentials: string | undefined;
  readonly address: string;
}

/** A match's result, with what `admit` returned for each player. */
export interface HostedResult extends MatchResult {
  readonly game: string;
  readonly room: string;
  readonly players: readonly { readonly index: number; readonly name: string; readonly user: unknown }[];
}

/** The options of `hostGames`. */
export interface HostOptions {
  /** By default the variable PORT, or else 2567. With 0, any that is free. */
  readonly port?: number;
  /** By default the variable HOST, or else 127.0.0.1, which only this machine can reach. */
  readonly host?: string;
  /** A folder of static files to serve on the same port, such as `dist`. Assets with relative URLs count from it. */
  readonly site?: string;
  /** By default the variable REDIS_URL. With it, several processes share their matchmaking. */
  readonly redisUrl?: string;
  /** With Redis: the host, with any port and path, at which browsers reach this very process. By default the variable PUBLIC_ADDRESS. */
  readonly publicAddress?: string;
  /** The most matches in this process at once; 200 by default. */
  readonly maxRooms?: number;
  /** How many of those one address may have opened; 20 by default. */
  readonly roomsPerAddress?: number;
  /** How often one address may ask to join, which bounds the guessing of codes; 60 by default. */
  readonly joinsPerMinute?: number;
  /**
   * Decides who may join. Throw an error to refuse them with its message, or return false. Anything else admits them,
   * and if it is plain JSON data, comes back as the `user` of their players in `onResult`.
   */
  admit?(applicant: Applicant): unknown;
  /** Runs whenever a match's rules call `reportResult`. */
  onResult?(result: HostedResult): unknown;
  /** Hears of a match that failed, or of a hook that did. By default the error is logged. */
  onError?(error: unknown): void;
}
