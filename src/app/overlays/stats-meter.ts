import type { NetState } from '../../frame/net';
import type { Overlay } from './overlay';
import type { Stats } from './stats';

const PERIOD_MS = 500;
const TIMES = ['frameTime', 'tickTime', 'extractTime'] as const;

/** Gathers the figures, and shows them over the canvas on request. */
export class StatsMeter {
  readonly stats: Stats = {
    ...{ tick: 0, entities: 0, frames: 0, fps: 0, frameTime: 0, tickTime: 0, extractTime: 0 },
    ...{ drawCalls: 0, uploadedBytes: 0, voices: 0 },
  };
  net: NetState | undefined;
  private readonly sums = TIMES.map(() => ({ total: 0, count: 0 }));
  private period = { began: performance.now(), frames: 0 };
  private panel: Overlay | undefined;
  private wantsPanel = false;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  get overlay(): boolean {
    return this.wantsPanel;
  }

  set overlay(shown: boolean) {
    this.wantsPanel = shown;
    this.panel?.remove();
    this.panel = undefined;
    if (!shown) return;
    void import('./overlay').then(({ Overlay }) => {
      if (this.wantsPanel) (this.panel ??= new Overlay(this.canvas)).show(this.stats, this.net);
    });
  }

  record(name: (typeof TIMES)[number], milliseconds: number): void {
    const sum = this.sums[TIMES.indexOf(name)];
    sum.total += milliseconds;
    sum.count++;
  }

  onDisplayFrame(now: number): void {
    const { stats, period } = this;
    if (now - period.began < PERIOD_MS) return;
    stats.fps = ((stats.frames - period.frames) * 1000) / (now - period.began);
    this.period = { began: now, frames: stats.frames };
    this.sums.forEach((sum, i) => {
      if (sum.count) stats[TIMES[i]] = sum.total / sum.count;
      sum.total = sum.count = 0;
    });
    this.panel?.show(stats, this.net);
  }
}
