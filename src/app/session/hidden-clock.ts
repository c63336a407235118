/** A longer gap, such as a closed laptop, is not made up for. */
const MAX_GAP_MS = 1000;
const INTERVAL_MS = 50;

export interface HiddenClockHost {
  /** Must not use the page's timers, which a hidden tab runs as seldom as once a minute. */
  sleep(milliseconds: number): Promise<void>;
  step(ticks: number): Promise<void>;
}

/** Moves a game on where there are no display frames, until `signal` aborts. */
export async function runHidden(host: HiddenClockHost, tickRate: number, signal: AbortSignal): Promise<void> {
  const tickLength = 1000 / tickRate;
  let reached = performance.now();
  for (;;) {
    await host.sleep(INTERVAL_MS);
    if (signal.aborted) return;
    const now = performance.now();
    reached = Math.max(reached, now - MAX_GAP_MS - tickLength);
    const ticks = Math.floor((now - reached) / tickLength);
    reached += ticks * tickLength;
    if (ticks) await host.step(ticks);
  }
}
