import { clamp } from '../../math/scalar';

/** How much faster than the clock the picture may run while it makes up for a late frame. */
const CATCH_UP_SPEED = 1.25;
/** The share of the worker's time that an overloaded game plans to use. */
const PLANNED_LOAD = 0.9;
/** Speeds below this are not the last of an easing back to 1. */
const OVERLOADED = 0.99;
/** The share of the way to a new speed that each tick covers. */
const SPEED_EASING = 0.2;

/**
 * The part of a tick that the picture rather goes without than asks for. A display as fast as the game is
 * always near a whole tick, where its clock's rounding would else put input a frame later.
 */
const NEGLIGIBLE_TICKS = 0.02;

/** The last few measurements, read by rank so that one outlier changes nothing. */
class Recent {
  private readonly values: number[];

  constructor(length: number, initial: number) {
    this.values = new Array<number>(length).fill(initial);
  }

  add(value: number): void {
    this.values.shift();
    this.values.push(value);
  }

  quantile(share: number): number {
    return this.values.toSorted((a, b) => a - b)[Math.floor(share * (this.values.length - 1))];
  }
}

/** Decides, from the display's clock, which moment to show and how many ticks to ask for. All in ticks. */
export class Pacer {
  /** The moment on screen. It never goes back, except by `jumpTo`. */
  shown = 0;
  /** Game time over real time: below 1 when the worker cannot keep up. */
  speed = 1;
  /** Where the clock would have it. */
  private due = 0;
  private requested = 0;
  private available = 0;
  private lastTime: number | undefined;
  /** How fast the game is asked to run: other than 1 in slow motion or a hurried replay. */
  rate = 1;
  private readonly displayIntervals: Recent;
  private readonly roundTrips = new Recent(16, 0);
  private readonly loads = new Recent(11, 0);

  constructor(
    public tickRate: number,
    public maxCatchUp: number,
  ) {
    this.displayIntervals = new Recent(9, tickRate / 60);
  }

  private get ticksPerMs(): number {
    return (this.tickRate * this.rate) / 1000;
  }

  /** `time` is in milliseconds. */
  onDisplayFrame(time: number): void {
    const elapsed = Math.max(0, time - (this.lastTime ?? time)) * this.ticksPerMs;
    this.lastTime = time;
    if (!elapsed) return;
    this.displayIntervals.add(elapsed);
    const step = Math.min(elapsed * this.speed, this.maxCatchUp);
    this.shown = Math.min(this.due + step, this.shown + step * CATCH_UP_SPEED, this.available);
    // A worker that cannot keep up has no time to make up for anything either.
    this.due = Math.min(this.due + step, this.shown + (this.speed < OVERLOADED ? 0 : this.maxCatchUp));
  }

  /** The ticks to ask for now, which then count as requested. */
  takeTicks(): number {
    const interval = this.displayIntervals.quantile(0.5);
    const roundTrip = this.roundTrips.quantile(0.95);
    // Planning for the odd late answer of a worker that is mostly quick would delay all input.
    const isQuick = roundTrip <= interval || this.roundTrips.quantile(0.75) <= interval / 2;
    // A slow answer holds up the next question, so its ticks must last until that one is answered too.
    const framesAhead = isQuick ? 1 : Math.ceil((2 * roundTrip) / interval);
    const lead = Math.min(framesAhead * interval * this.speed, 2 * this.maxCatchUp);
    const needed = Math.ceil(this.due + lead - (isQuick ? NEGLIGIBLE_TICKS : 1e-6));
    const ticks = clamp(needed - this.requested, 0, this.maxCatchUp);
    this.requested += ticks;
    return ticks;
  }

  /** The times are in milliseconds. */
  onReply(tick: number, roundTrip: number, tickTime: number, extractTime: number): void {
    if (tick === this.available) return;
    const ticks = Math.min(tick - this.available, this.maxCatchUp);
    this.available = tick;
    this.roundTrips.add(roundTrip * this.ticksPerMs);
    // Under load, each frame holds as many ticks as it may, and they share the cost of making it.
    const load = (tickTime + extractTime / this.maxCatchUp) * this.ticksPerMs;
    for (let i = 0; i < ticks; i++) {
      this.loads.add(load);
      this.speed += (Math.min(1, PLANNED_LOAD / this.loads.quantile(0.5)) - this.speed) * SPEED_EASING;
    }
  }

  /** Owes nothing for the time until the next display frame. */
  skipGap(): void {
    this.lastTime = undefined;
  }

  jumpTo(tick: number): void {
    this.shown = this.due = this.requested = this.available = tick;
    this.skipGap();
  }
}
