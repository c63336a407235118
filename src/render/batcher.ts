import { type QuadSpan, slotsFor } from '../frame/quads';

/** Joins neighbouring spans for as long as they share a shader and a blend function, and their textures fit the slots. */
export function batchSpans(spans: readonly QuadSpan[], slots: number): QuadSpan[] {
  const batches: QuadSpan[] = [];
  for (const span of spans) {
    const batch = batches.at(-1);
    const follows =
      batch?.segment === span.segment &&
      batch.first + batch.count === span.first &&
      batch.multiply === span.multiply &&
      // A backdrop of sprites covers many pixels, which makes its cheaper shader worth a draw of its own.
      (span.spritesOnly || !batch.spritesOnly) &&
      batch.shader === span.shader;
    const added = follows ? span.textures.filter((id) => !batch.textures.includes(id)) : [];
    if (follows && batch.textures.length + added.length <= slotsFor(span.shader, slots)) {
      batch.count += span.count;
      batch.textures.push(...added);
    } else batches.push({ ...span, textures: [...span.textures] });
  }
  return batches;
}
