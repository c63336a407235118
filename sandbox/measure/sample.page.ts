import type { App } from 'tandem-engine/page';
import { GpuTimer } from './gpu-timer.page';

/** Times are medians, in milliseconds. */
export interface Sample {
  readonly fps: number;
  /** Below 60, the game has slowed down. */
  readonly ticksPerSecond: number;
  readonly page: number;
  readonly tick: number;
  readonly pack: number;
  readonly gpu: number | undefined;
}

/** Long enough for the engine's half-second means to have forgotten the start. */
const WARM_UP_MS = 1000;

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);
const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Starts a scene, and watches it for this long. */
export async function sample(start: () => Promise<App>, milliseconds: number): Promise<Sample> {
  let timer: GpuTimer | undefined;
  // Frame callbacks run in the order in which they were asked for, so this one stays ahead of the engine's.
  let request = requestAnimationFrame(function beforeEngine() {
    request = requestAnimationFrame(beforeEngine);
    timer?.begin();
  });
  try {
    const app = await start();
    timer = new GpuTimer(app.canvas.getContext('webgl2')!);
    for (;;) {
      await watch(app, timer, WARM_UP_MS);
      const result = await watch(app, timer, milliseconds);
      if (result) return result;
    }
  } finally {
    cancelAnimationFrame(request);
  }
}

/** Undefined if the tab was hidden meanwhile, which pauses the game. */
async function watch(app: App, timer: GpuTimer, milliseconds: number): Promise<Sample | undefined> {
  const done = new AbortController();
  let wasHidden = false;
  document.addEventListener('visibilitychange', () => (wasHidden = true), { signal: done.signal });
  const seen: (App['stats'] & { at: number })[] = [];
  timer.times.length = 0;
  try {
    while (seen.length < 2 || seen.at(-1)!.at - seen[0].at < milliseconds) {
      const { frames } = app.stats;
      const at = await nextFrame();
      if (app.error) throw app.error;
      timer.end(app.stats.frames > frames);
      seen.push({ ...app.stats, at });
    }
  } finally {
    done.abort();
  }
  if (wasHidden) return undefined;
  const rate = (name: 'frames' | 'tick'): number =>
    ((seen.at(-1)![name] - seen[0][name]) * 1000) / (seen.at(-1)!.at - seen[0].at);
  return {
    fps: rate('frames'),
    ticksPerSecond: rate('tick'),
    page: median(seen.map(({ frameTime }) => frameTime)),
    tick: median(seen.map(({ tickTime }) => tickTime)),
    pack: median(seen.map(({ extractTime }) => extractTime)),
    gpu: median(timer.times),
  };
}
