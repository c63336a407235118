import { describe, usageError } from '../errors';

export interface ClockState {
  tick: number;
  scaledTicks: number;
  timeScale: number;
  dt: number;
}

/** A world's sense of time. */
export class Clock {
  /** The number of the running tick, from 1; between ticks, of the last one. */
  readonly tick: number = 0;
  /** Game seconds in this tick: the fixed step times `timeScale`. */
  readonly dt: number;
  /** The fixed step in seconds, for what goes on while the game is slowed or paused. */
  readonly unscaledDt: number;
  // Counting ticks rather than adding up seconds keeps 60 steps of 1/60 at exactly one second.
  private scaledTicks = 0;
  private scale = 1;

  /** @internal */
  constructor(readonly tickRate: number) {
    this.dt = this.unscaledDt = 1 / tickRate;
  }

  /** Game seconds up to the end of this tick. */
  get time(): number {
    return this.scaledTicks / this.tickRate;
  }

  /** The speed of game time, from the next tick on. At 0, systems, input and messages still run. */
  get timeScale(): number {
    return this.scale;
  }

  set timeScale(scale: number) {
    if (!(Number.isFinite(scale) && scale >= 0)) {
      throw usageError(`world.timeScale cannot be ${describe(scale)}. Give a finite number, 0 or above.`);
    }
    this.scale = scale;
  }

  /** @internal */
  advanceClock(): void {
    const { tick, scaledTicks, scale } = this;
    this.loadClock({
      tick: tick + 1,
      scaledTicks: scaledTicks + scale,
      timeScale: scale,
      dt: scale / this.tickRate,
    });
  }

  /** @internal */
  saveClock(): ClockState {
    return { tick: this.tick, scaledTicks: this.scaledTicks, timeScale: this.scale, dt: this.dt };
  }

  /** @internal */
  loadClock({ tick, scaledTicks, timeScale, dt }: ClockState): void {
    Object.assign(this, { tick, scaledTicks, scale: timeScale, dt });
  }
}
