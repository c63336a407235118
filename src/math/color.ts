import { describe, usageError } from '../errors';
import { parseColor } from './parse-color';

/** An sRGB colour: a CSS name, hex, `rgb()` or `hsl()` string, or a number such as `0xff8800`. */
export type Color = string | number;

const CACHE_SIZE = 1024;
const parsed = new Map<string, number>();

/** A colour as columns hold it: red in the lowest byte, then green, blue and alpha. */
export function packColor(color: Color): number {
  if (typeof color === 'number' && color === (color & 0xffffff)) {
    return packBytes(color >> 16, (color >> 8) & 255, color & 255, 255);
  }
  const cached = typeof color === 'string' ? (parsed.get(color) ?? parse(color)) : undefined;
  if (cached === undefined) {
    throw usageError(
      `${describe(color)} is not a colour. Write one like 'gold', '#ff8800', '#ff880080', ` +
        `'rgb(255 136 0 / 50%)', 'hsl(32 100% 50%)' or 0xff8800.`,
    );
  }
  return cached;
}

function parse(text: string): number | undefined {
  const channels = parseColor(text);
  if (!channels) return undefined;
  const [r, g, b, a = 255] = channels;
  const packed = packBytes(r, g, b, a);
  if (parsed.size === CACHE_SIZE) parsed.clear();
  parsed.set(text, packed);
  return packed;
}

function packBytes(r: number, g: number, b: number, a: number): number {
  return (r | (g << 8) | (b << 16) | (a << 24)) >>> 0;
}

/** A column's colour as `#rrggbb`, or `#rrggbbaa` when it is not opaque. */
export function unpackColor(packed: number): string {
  const shifts = packed >>> 24 === 255 ? [0, 8, 16] : [0, 8, 16, 24];
  return `#${shifts.map((shift) => ((packed >>> shift) & 255).toString(16).padStart(2, '0')).join('')}`;
}
