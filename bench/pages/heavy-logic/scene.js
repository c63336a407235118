export const TICK_RATE = 30;
export const [WIDTH, HEIGHT] = [2400, 8];
/** Pixels a second. */
export const SPEED = 300;
const LOGIC_MS = 25;

/** By the clock, so that it takes as long on every machine. */
export function think() {
  for (const end = performance.now() + LOGIC_MS; performance.now() < end;);
}
