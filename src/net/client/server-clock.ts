/** Of round trips and of the server's ticks. Either covers a few seconds. */
const [TRIPS_KEPT, TICKS_KEPT] = [16, 60];
/** The share of input that should arrive in time. Waiting for the rest would make everybody predict further. */
const IN_TIME = 0.9;
/** Milliseconds of round trip from which input is held back by one tick, and by two. */
const DELAY_STEPS = [50, 100];
/** So that a round trip near a step does not flip the delay to and fro. */
const DELAY_SLACK = 8;

/** What a client knows of the server's clock. Times are in milliseconds. */
export class ServerClock {
  inputDelay = 0;
  /** Ascending. */
  private sortedTrips: number[] = [];
  private readonly trips: number[] = [];
  /** For each of the server's messages, its tick less the ticks on this clock when it came. */
  private readonly offsets: number[] = [];

  constructor(private readonly tickRate: number) {}

  get roundTrip(): number {
    return this.tripAt(0.5);
  }

  get isKnown(): boolean {
    return this.trips.length > 0 && this.offsets.length > 0;
  }

  noteRoundTrip(milliseconds: number): void {
    if (this.trips.push(milliseconds) > TRIPS_KEPT) this.trips.shift();
    this.sortedTrips = this.trips.toSorted((a, b) => a - b);
    const delayAt = (trip: number): number => DELAY_STEPS.filter((step) => trip >= step).length;
    const [least, most] = [delayAt(this.roundTrip - DELAY_SLACK), delayAt(this.roundTrip + DELAY_SLACK)];
    this.inputDelay = Math.min(Math.max(this.inputDelay, least), most);
  }

  noteTick(tick: number, now: number): void {
    if (this.offsets.push(tick - this.toTicks(now)) > TICKS_KEPT) this.offsets.shift();
  }

  /**
   * The tick that the client should have reached, so that the input for its next one arrives just before that closes.
   * The quickest message down and a slow round trip together allow for a slow way up.
   */
  target(now: number): number {
    return this.toTicks(now + this.tripAt(IN_TIME)) + Math.max(...this.offsets) - this.inputDelay;
  }

  private tripAt(share: number): number {
    return this.sortedTrips[Math.floor(share * (this.sortedTrips.length - 1))] ?? 0;
  }

  private toTicks(milliseconds: number): number {
    return (milliseconds * this.tickRate) / 1000;
  }
}
