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
  private readonly names: string[];
  private readonly restorers: (() => void)[] = [];
  private ticks = 0;
  private readonly watch: Simulation['watch'];

  constructor(readonly simulation: Simulation) {
    const { systems, local } = simulation;
    this.names = systems.map(({ name }) => name);
    // The rules have their own rows, and a local schedule knows their place by its function.
    for (const system of local?.systems.filter(({ name }) => name !== 'rules') ?? []) {
      const { run } = system;
      const position = this.names.push(`${system.name} (local)`) - 1;
      const timed: typeof run = (world) => {
        const began = now();
        const result = run(world);
        this.times[position] += now() - began;
        return result;
      };
      Object.assign(system, { run: timed });
      this.restorers.push(() => Object.assign(system, { run }));
    }
    this.times = this.names.map(() => 0);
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
      names: this.names,
      times: [...this.times],
      ticks: this.ticks,
    };
    this.times.fill((this.ticks = 0));
    return timings;
  }

  stop(): void {
    for (const restore of this.restorers) restore();
    this.simulation.watch = this.watch;
    this.simulation.afterSystem = undefined;
  }
}
