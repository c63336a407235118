import { type GlyphImage, type Job, MAX_TEXELS } from '../glyph-image';
import type { PathCommand } from '../typeface';
import { distanceField } from './distance-field';
import { UNITS_PER_EM, flatten } from './flatten';
import { Shape } from './shape';

/** The widest outline, in the font's pixels. */
const MARGIN = 3;
export const MAX_PIXEL_SIZE = 64;
/** How far from the grid a corner may be, in pixels: font units are whole numbers too. */
const SLACK = 0.04;

/** The pixels to the em of a font whose round letters are all steps on one grid; otherwise 0. */
export function findPixelSize(outlines: readonly PathCommand[][]): number {
  const segments = outlines.flatMap(flatten);
  if (segments.length < 24 || segments.some(({ x0, y0, x1, y1 }) => x0 !== x1 && y0 !== y1)) return 0;
  for (let size = 4; size <= MAX_PIXEL_SIZE; size++) {
    const isOnGrid = (units: number): boolean => {
      const pixels = (units * size) / UNITS_PER_EM;
      return Math.abs(pixels - Math.round(pixels)) < SLACK;
    };
    if (segments.every(({ x0, y0 }) => isOnGrid(x0) && isOnGrid(y0))) return size;
  }
  return 0;
}

/** A texel for each of a pixel font's pixels. Red is the ink; green, blue and alpha each grow it by one more. */
export function* bitmap(outline: readonly PathCommand[], resolution: number): Job<GlyphImage | null> {
  const segments = flatten(outline);
  if (!segments.length) return null;
  const shape = new Shape(segments);
  const texel = UNITS_PER_EM / resolution;
  const border = MARGIN + 1;
  const left = Math.round(shape.left / texel) - border;
  const bottom = Math.round(shape.bottom / texel) - border;
  const width = Math.round(shape.right / texel) + border - left;
  const height = Math.round(shape.top / texel) + border - bottom;
  if (Math.max(width, height) > MAX_TEXELS) return yield* distanceField(outline);

  const data = new Uint8Array(width * height * 4);
  for (let row = border; row < height - border; row++) {
    for (let x = border; x < width - border; x++) {
      if (!shape.contains((left + x + 0.5) * texel, (bottom + height - row - 0.5) * texel)) continue;
      for (let dy = -MARGIN; dy <= MARGIN; dy++) {
        for (let dx = -MARGIN; dx <= MARGIN; dx++) {
          const at = ((row + dy) * width + x + dx) * 4;
          data.fill(255, at + Math.max(Math.abs(dx), Math.abs(dy)), at + 4);
        }
      }
    }
    yield width * 50;
  }
  return { kind: 'bitmap', width, height, data, resolution, left, bottom, margin: MARGIN };
}
