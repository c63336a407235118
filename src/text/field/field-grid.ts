import type { Segment } from './flatten';
import type { Shape } from './shape';

/** Texels from the edge within which the colour channels differ. Beyond it all hold the true distance. */
export const CORNER_REACH = 2;
/** Places across a cell between four texels at which the interpolated field is checked. */
const CHECKS = [0, 0.25, 0.5, 0.75];

/** Signed distances in texels, positive in the ink. Rows count up from the bottom. */
export class FieldGrid {
  readonly distances: Float32Array;
  /** Three for each texel: the distance to the line through the nearest segment of that channel. */
  readonly channels: Float32Array;
  private readonly nearest: Float32Array;

  /** `left` and `bottom` are in texels from the glyph's origin, and `texel` in the shape's units. */
  constructor(
    private readonly shape: Shape,
    readonly left: number,
    readonly bottom: number,
    readonly width: number,
    readonly height: number,
    private readonly texel: number,
    private readonly reach: number,
  ) {
    this.distances = new Float32Array(width * height).fill(reach * reach);
    this.channels = new Float32Array(width * height * 3).fill(NaN);
    this.nearest = new Float32Array(width * height * 3).fill(4 * CORNER_REACH * CORNER_REACH);
  }

  /** Returns how many texels it visited. Distances stay squared until `signRow`. */
  addSegment(segment: Segment, color: number): number {
    const { width, height, texel, reach, distances, channels, nearest } = this;
    const x0 = segment.x0 / texel - this.left - 0.5;
    const y0 = segment.y0 / texel - this.bottom - 0.5;
    const dx = (segment.x1 - segment.x0) / texel;
    const dy = (segment.y1 - segment.y0) / texel;
    const length = Math.sqrt(dx * dx + dy * dy);
    const unitX = dx / length;
    const unitY = dy / length;
    const fromX = Math.max(0, Math.ceil(x0 + Math.min(dx, 0) - reach));
    const toX = Math.min(width - 1, Math.floor(x0 + Math.max(dx, 0) + reach));
    const fromY = Math.max(0, Math.ceil(y0 + Math.min(dy, 0) - reach));
    const toY = Math.min(height - 1, Math.floor(y0 + Math.max(dy, 0) + reach));
    for (let y = fromY; y <= toY; y++) {
      for (let x = fromX, at = y * width + x; x <= toX; x++, at++) {
        const along = (x - x0) * unitX + (y - y0) * unitY;
        const across = (y - y0) * unitX - (x - x0) * unitY;
        const past = along < 0 ? along : along > length ? along - length : 0;
        const squared = across * across + past * past;
        if (squared < distances[at]) distances[at] = squared;
        if (squared > 4 * CORNER_REACH * CORNER_REACH) continue;
        // Of two segments that end in the nearest point, the one that faces the texel counts.
        const rank = squared + past * past * 1e-3;
        for (let channel = 0, i = at * 3; channel < 3; channel++, i++) {
          if (!(color & (1 << channel)) || rank >= nearest[i]) continue;
          nearest[i] = rank;
          channels[i] = across;
        }
      }
    }
    return (toX - fromX + 1) * (toY - fromY + 1);
  }

  signRow(y: number): void {
    const { width, distances, channels } = this;
    for (let x = 0, at = y * width, inked = false, clear = 0; x < width; x++, at++) {
      const distance = Math.sqrt(distances[at]);
      // No edge lies between this texel and the last if either is further than that from all edges.
      if (Math.max(clear, distance) <= 1.01) inked = this.isInked(x, y);
      clear = distance;
      distances[at] = inked ? distance : -distance;
      for (let i = at * 3; i < at * 3 + 3; i++) {
        const value = Number.isNaN(channels[i]) ? distances[at] : channels[i];
        channels[i] = Math.max(-CORNER_REACH, Math.min(value, CORNER_REACH));
      }
      const middle = median(channels[at * 3], channels[at * 3 + 1], channels[at * 3 + 2]);
      if (distance > CORNER_REACH || (middle > 0 !== inked && distance > 1e-3)) this.useTrueDistance(at);
    }
  }

  /** Where channels from unrelated edges would blend into a speck or a notch, gives up the corner instead. */
  repairRow(y: number): void {
    const { width, distances } = this;
    for (let x = 0, at = y * width; x < width - 1; x++, at++) {
      if (Math.abs(distances[at]) > CORNER_REACH + 1.5 || this.isPlain(at)) continue;
      for (let check = 0; check < 16; check++) {
        const u = CHECKS[check & 3];
        const v = CHECKS[check >> 2];
        const sharp = median(this.blend(at, 0, u, v), this.blend(at, 1, u, v), this.blend(at, 2, u, v));
        const smooth = mix(distances, at, 1, width, u, v);
        if (sharp > 0 === smooth > 0 || Math.abs(sharp - smooth) < 0.25) continue;
        if (this.isInked(x + u, y + v) === sharp > 0) continue;
        // A corner that is merely a little off is better than a round one.
        if (Math.abs(smooth) < 0.3 && Math.abs(sharp) < 0.1) continue;
        for (const corner of [at, at + 1, at + width, at + width + 1]) this.useTrueDistance(corner);
        break;
      }
    }
  }

  private isInked(x: number, y: number): boolean {
    return this.shape.contains((this.left + x + 0.5) * this.texel, (this.bottom + y + 0.5) * this.texel);
  }

  /** Whether the same two channels follow the true distance all over the cell, and so decide the median. */
  private isPlain(at: number): boolean {
    const { width, distances, channels } = this;
    let faithful = 0;
    for (let channel = 0; channel < 3; channel++) {
      let error = 0;
      for (let corner = 0; corner < 4; corner++) {
        const i = at + (corner & 1) + (corner >> 1) * width;
        const distance = Math.max(-CORNER_REACH, Math.min(distances[i], CORNER_REACH));
        error = Math.max(error, Math.abs(channels[i * 3 + channel] - distance));
      }
      if (error < 0.1) faithful++;
    }
    return faithful >= 2;
  }

  private blend(at: number, channel: number, u: number, v: number): number {
    return mix(this.channels, at * 3 + channel, 3, this.width * 3, u, v);
  }

  private useTrueDistance(at: number): void {
    const distance = Math.max(-CORNER_REACH, Math.min(this.distances[at], CORNER_REACH));
    for (let i = at * 3; i < at * 3 + 3; i++) this.channels[i] = distance;
  }
}

function mix(values: Float32Array, at: number, right: number, up: number, u: number, v: number): number {
  const below = values[at] + (values[at + right] - values[at]) * u;
  const above = values[at + up] + (values[at + up + right] - values[at + up]) * u;
  return below + (above - below) * v;
}

function median(a: number, b: number, c: number): number {
  return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
}
