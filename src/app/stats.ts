import { createPanel, placePanel } from './panels';

/** Times are in milliseconds. Rates and times are means over the last half second. */
export interface Stats {
  /** The tick on screen. */
  tick: number;
  entities: number;
  /** Frames drawn since the start, and in a second. */
  frames: number;
  fps: number;
  /** What a display frame costs the page. */
  frameTime: number;
  /** What the worker takes to run one tick, and to pack one frame. */
  tickTime: number;
  extractTime: number;
  /** In the last frame. */
  drawCalls: number;
  uploadedBytes: number;
  /** Sounds that are playing. */
  voices: number;
}

const PERIOD_MS = 500;
const TIMES = ['frameTime', 'tickTime', 'extractTime'] as const;

/** Gathers the figures, and shows them over the canvas on request. */
export class StatsMeter {
  readonly stats: Stats = {
    ...{ tick: 0, entities: 0, frames: 0, fps: 0, frameTime: 0, tickTime: 0, extractTime: 0 },
    ...{ drawCalls: 0, uploadedBytes: 0, voices: 0 },
  };
  private readonly sums = TIMES.map(() => ({ total: 0, count: 0 }));
  private period = { began: performance.now(), frames: 0 };
  private panel: HTMLElement | undefined;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  get overlay(): boolean {
    return !!this.panel;
  }

  set overlay(shown: boolean) {
    this.panel?.remove();
    this.panel = shown
      ? createPanel('padding:4px 8px;color:#b9f6ca;background:#000b;pointer-events:none')
      : undefined;
    this.updatePanel();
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
    this.updatePanel();
  }

  private updatePanel(): void {
    if (!this.panel) return;
    const { fps, frameTime, tickTime, extractTime, entities, drawCalls } = this.stats;
    this.panel.textContent = [
      `${fps.toFixed(0)} fps`,
      `frame ${frameTime.toFixed(2)} ms`,
      `tick ${tickTime.toFixed(2)} ms`,
      `pack ${extractTime.toFixed(2)} ms`,
      `entities ${entities}`,
      `draw calls ${drawCalls}`,
    ].join('\n');
    placePanel(this.panel, this.canvas);
  }
}
