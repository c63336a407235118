import { hypot } from '../../math/scalar';
import { type GlyphImage, INNER_REACH, type Job, MAX_TEXELS, OUTER_REACH } from '../glyph-image';
import type { PathCommand } from '../typeface';
import { colorEdges } from './edge-colors';
import { CORNER_REACH, FieldGrid } from './field-grid';
import { type Segment, UNITS_PER_EM, flatten } from './flatten';
import { Shape } from './shape';

/** Texels to the em. A glyph gets the first at which its strokes and gaps are wide enough. */
const RESOLUTIONS = [48, 64, 96];
/** For a glyph that is shown very large. */
export const FINE_RESOLUTION = 160;
const NARROW_TEXELS = 1.6;
/** The share of the boundary that may be narrower, as every pointed tip is. */
const NARROW_SHARE = 0.03;

/**
 * A multi-channel distance field: the median of red, green and blue keeps corners sharp, and alpha is the
 * true distance, for small sizes, outlines and shadows. A glyph without ink gives null. It is made here, and not by
 * msdfgen, so that the work can stop for a tick.
 */
export function* distanceField(outline: readonly PathCommand[], wanted?: number): Job<GlyphImage | null> {
  const shape = new Shape(flatten(outline));
  const loops = yield* shape.boundary();
  if (!loops.length) return null;

  const ems = Math.max(shape.right - shape.left, shape.top - shape.bottom) / UNITS_PER_EM + 2 * OUTER_REACH;
  const resolution = Math.min(
    wanted ?? chooseResolution(shape, loops.flat()),
    Math.floor((MAX_TEXELS - 6) / ems),
  );
  if (resolution < 1) throw new RangeError('The glyph is hundreds of ems wide.');
  const texel = UNITS_PER_EM / resolution;
  const reach = Math.ceil(OUTER_REACH * resolution) + 1;
  const left = Math.floor(shape.left / texel) - reach;
  const bottom = Math.floor(shape.bottom / texel) - reach;
  const width = Math.ceil(shape.right / texel) + reach - left;
  const height = Math.ceil(shape.top / texel) + reach - bottom;
  const grid = new FieldGrid(shape, left, bottom, width, height, texel, reach);
  for (const loop of loops) {
    const colors = colorEdges(loop);
    for (let i = 0; i < loop.length; i++) yield grid.addSegment(loop[i], colors[i]);
  }
  const data = new Uint8ClampedArray(width * height * 4);
  for (let y = 0; y < height; y++) {
    grid.signRow(y);
    if (y > 0) grid.repairRow(y - 1);
    yield width * 15;
  }
  for (let y = 0; y < height; y++) encodeRow(grid, y, resolution, data);
  // What is left of the margin leaves room for a pixel's width at 8 px to the em.
  const margin = reach - Math.ceil(INNER_REACH * resolution) - 1;
  return { kind: 'field', width, height, data, resolution, left, bottom, margin };
}

function chooseResolution(shape: Shape, boundary: readonly Segment[]): number {
  const lengthAlong = (segments: readonly Segment[]): number =>
    segments.reduce((sum, { x0, y0, x1, y1 }) => sum + hypot(x1 - x0, y1 - y0), 0);
  const allowed = lengthAlong(boundary) * NARROW_SHARE;
  const enough = RESOLUTIONS.find((resolution) => {
    const probe = (NARROW_TEXELS * UNITS_PER_EM) / resolution;
    const isNarrow = (segment: Segment): boolean =>
      !shape.containsBeside(segment, probe) || shape.containsBeside(segment, -probe);
    return lengthAlong(boundary.filter(isNarrow)) <= allowed;
  });
  return enough ?? RESOLUTIONS.at(-1)!;
}

function encodeRow(grid: FieldGrid, y: number, resolution: number, data: Uint8ClampedArray): void {
  const { width, height, channels, distances } = grid;
  for (let at = y * width, to = (height - 1 - y) * width * 4; at < (y + 1) * width; at++, to += 4) {
    for (let channel = 0; channel < 3; channel++) {
      data[to + channel] = 127.5 * (1 + channels[at * 3 + channel] / CORNER_REACH);
    }
    data[to + 3] = (255 * (distances[at] / resolution + OUTER_REACH)) / (OUTER_REACH + INNER_REACH);
  }
}
