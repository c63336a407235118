import type { SheetClip } from '../../../assets/sheets/sheet-data';

/** Seconds. A sum of ticks may fall just short of the duration that it equals. */
const ROUNDING = 1e-7;

/** How many frames a clip has left behind after this time, over all its cycles. */
export function stepsAt(ends: readonly number[], seconds: number): number {
  const cycle = ends[ends.length - 1];
  const cycles = Math.floor((seconds + ROUNDING) / cycle);
  const within = seconds + ROUNDING - cycles * cycle;
  let low = 0;
  for (let high = ends.length - 1; low < high;) {
    const middle = (low + high) >> 1;
    if (ends[middle] <= within) low = middle + 1;
    else high = middle;
  }
  return cycles * ends.length + low;
}

/** How many frames a clip shows in all. A ping-pong ends on the frame that it would turn at. */
export function stepCount(clip: SheetClip, repeat: number): number {
  return Math.max(1, Math.round((repeat || clip.repeat) * clip.frames.length) + Number(clip.pingPong));
}

/** The index, in the sheet, of the frame that a clip shows at a time. */
export function frameAt(clip: SheetClip, repeat: number, seconds: number): number {
  const { length } = clip.frames;
  const step = Math.min(stepsAt(clip.ends, seconds), stepCount(clip, repeat) - 1);
  return clip.frames[((step % length) + length) % length] ?? clip.frames[0];
}
