// What a server allows. Each is above what an honest client can reach, and docs/online.md lists them.

/** Of one message from a client. */
export const MAX_MESSAGE_BYTES = 16_384;
export const BYTES_PER_SECOND = 65_536;
/** Beside two for each tick. */
export const MESSAGES_PER_SECOND = 30;
/** Players that come, go or are renamed. A client sends no more than these, and lets the rest wait. */
export const SEAT_CHANGES_PER_SECOND = 5;
/** What a stalled connection may have saved up, in seconds of those rates. */
export const BURST_SECONDS = 10;
/** How far beyond the server's tick input may be meant for. */
export const MAX_SECONDS_AHEAD = 2;
/** For one connection: events in one tick, and events that wait for a later one. */
export const [EVENTS_PER_TICK, MAX_WAITING_EVENTS] = [64, 8192];
/** What may wait to be sent to a client, beside the last snapshot. */
export const MAX_BACKLOG_BYTES = 1_000_000;
export const MAX_SPECTATORS = 32;

/** Seconds without a message, after which either end counts the connection as lost. */
export const SILENCE_SECONDS = 5;
/** For how long a seat is kept for a player whose connection is lost, or who has yet to connect. */
export const RETURN_SECONDS = 30;
/** For how long a match may wait for its players. */
export const WAITING_SECONDS = 900;
/** The least time between two snapshots for one client. */
export const SNAPSHOT_SECONDS = 1;
/** For how long a lazy asset waits for the slowest client. */
export const ASSET_SECONDS = 10;
/** How far a client predicts before it waits for the server. */
export const MAX_LEAD_SECONDS = 0.6;

/** An amount that refills at a steady rate, up to a bound. Times are in milliseconds. */
export class Allowance {
  private left: number;

  constructor(
    private readonly perSecond: number,
    private readonly most: number,
    private at: number,
  ) {
    this.left = most;
  }

  /** Whether there was that much. If not, nothing is taken. */
  take(amount: number, now: number): boolean {
    this.left = Math.min(this.left + ((now - this.at) / 1000) * this.perSecond, this.most);
    this.at = now;
    if (amount > this.left) return false;
    this.left -= amount;
    return true;
  }
}
