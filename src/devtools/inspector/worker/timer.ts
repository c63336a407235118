import type { Simulation } from '../../../simulation/simulation';

// During a tick, `performance.now` is the one that reports its callers.
const now = performance.now.bind(performance);

export interface Timings {
  readonly names: readonly string[];
  /** Milliseconds for each system, over all the ticks. */
  readonly times: readonly number[];
  readonly ticks: number;
}

/** Adds up each system's time. A browser's clock is coarse, so only sums over many ticks mean much. */
export class SystemTimer {
  private readonly times: number[];
  private ticks = 0;
  private readonly watch: Simulation['watch'];

  constructor(readonly simulation: Simulation) {
    this.times = simulation.systems.map(() => 0);
    this.watch = simulation.watch;
    let last = 0;
    simulation.watch = (work) =>
      this.watch(() => {
        this.ticks++;
        last = now();
        work();
      });
    simulation.afterSystem = (position) => {
      const time = now();
      this.times[position] += time - last;
      last = time;
    };
  }

  take(): Timings {
    const timings = {
      names: this.simulation.systems.map(({ name }) => name),
      times: [...this.times],
      ticks: this.ticks,
    };
    this.times.fill((this.ticks = 0));
    return timings;
  }

  stop(): void {
    this.simulation.watch = this.watch;
    this.simulation.afterSystem = undefined;
  }
}
