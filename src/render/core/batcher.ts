import {
  HOLDS_ANYTHING,
  HOLDS_PLAIN_SPRITES,
  MAX_TEXTURE_SLOTS,
  type QuadSpan,
  fitsSlots,
  slotsFor,
} from '../../frame/quads';

/** So many plain sprites are worth some trouble, for a cheaper shader. */
export const LARGE_BATCH = 4096;

/** Joins neighbouring spans for as long as they share a shader and a blend function, and their textures fit the slots. */
export function batchSpans(spans: readonly QuadSpan[], slots: number): QuadSpan[] {
  const batches: QuadSpan[] = [];
  for (const span of spans) {
    const batch = batches.at(-1);
    const joined = batch && follows(batch, span) && !savesShading(batch, span) && join(batch, span);
    if (joined && fitsSlots(joined.textures.length, joined.packable.length, slotsFor(span.shader, slots))) {
      batches[batches.length - 1] = joined;
    } else batches.push(span);
  }
  return batches;
}

/** Whether keeping two neighbours apart lets enough of them use a cheaper shader. */
export function savesShading(before: QuadSpan, span: QuadSpan): boolean {
  if (before.holds === span.holds) return false;
  const cheaper = before.holds < span.holds ? before : span;
  // A backdrop of sprites is few quads, but covers many pixels.
  return (
    span.holds === HOLDS_ANYTHING || (cheaper.holds === HOLDS_PLAIN_SPRITES && cheaper.count >= LARGE_BATCH)
  );
}

function follows(before: QuadSpan, span: QuadSpan): boolean {
  return (
    before.segments[0] === span.segments[0] &&
    before.first + before.count === span.first &&
    before.multiply === span.multiply &&
    before.shader === span.shader
  );
}

function join(before: QuadSpan, span: QuadSpan): QuadSpan {
  const union = (a: number[], b: number[]): number[] => [...new Set([...a, ...b])];
  return {
    ...before,
    count: before.count + span.count,
    holds: Math.max(before.holds, span.holds),
    textures: union(before.textures, span.textures),
    packable: union(before.packable, span.packable).slice(0, MAX_TEXTURE_SLOTS + 1),
  };
}
