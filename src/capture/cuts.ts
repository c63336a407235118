/** Ticks that a video leaves out: `from`, and those after it that come before `to`. */
export type Cut = readonly [from: number, to: number];

/** Maps between a run's ticks and a video's, which begins at `start` and has cuts. */
export class Cuts {
  /** In order, within the video, and apart from each other. */
  private readonly list: [from: number, to: number][] = [];

  constructor(
    cuts: readonly Cut[],
    private readonly start: number,
    end: number,
  ) {
    for (const cut of cuts.toSorted((a, b) => a[0] - b[0])) {
      const [from, to] = [Math.max(cut[0], start), Math.min(cut[1], end)];
      const last = this.list.at(-1);
      if (last && from <= last[1]) last[1] = Math.max(last[1], to);
      else if (from < to) this.list.push([from, to]);
    }
  }

  /** How many of the video's ticks come before one of the run's. */
  offsetOf(tick: number): number {
    return this.list.reduce(
      (rest, [from, to]) => rest - Math.max(Math.min(to, tick) - from, 0),
      tick - this.start,
    );
  }

  /** The moment of the run that is so many ticks into the video. */
  momentAt(offset: number): number {
    // A moment after a tick is a blend with the next one, and so already shows it.
    return this.list.reduce(
      (moment, [from, to]) => (moment > from - 1 ? moment + to - from : moment),
      this.start + offset,
    );
  }

  /** The first tick from this one on that is shown. */
  shownFrom(tick: number): number {
    return this.list.find(([from, to]) => tick >= from && tick < to)?.[1] ?? tick;
  }
}
