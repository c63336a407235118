import type { Font } from 'opentype.js/dist/opentype.mjs';
import type { FontSettings } from '../typeface';
import { influence } from './glyph-deltas';
import { DAMAGED, type Tables, tagAt } from './sfnt';
import { type VariedGlyph, varyGlyph } from './varied-glyphs';

const NORMAL_WEIGHT = 400;
/** Roboto Flex, which has more than most, has 13 axes. */
const MAX_AXES = 64;
/** Of the rules by which a style swaps features in. */
const MAX_SWAP_RULES = 4096;
const fixed = (view: DataView, at: number): number => view.getInt32(at) / 0x10000;
const fraction = (view: DataView, at: number): number => view.getInt16(at) / 0x4000;

/** One style of a variable font. */
export interface Instance {
  /** Every axis's value, by tag. */
  readonly axes: Record<string, number>;
  /** Undefined where the style is the font's default. `metrics` are the default's advance and left bearing. */
  vary(font: Font, glyph: number, metrics: [number, number]): VariedGlyph | undefined;
  /** The font units that this style adds to a value, by the device table that follows the value. */
  delta(view: DataView, device: number): number;
  /** The feature tables that this style swaps in, by feature index, in a GSUB or GPOS table. */
  swappedFeatures(view: DataView): Map<number, number>;
}

export function chooseInstance(tables: Tables, { weight, variations }: FontSettings): Instance {
  const ranges = orDamaged(() => readAxes(tables.get('fvar')!));
  const wanted: Record<string, number> = { ...variations, ...(weight !== undefined && { wght: weight }) };
  for (const [tag, value] of Object.entries(wanted)) {
    const range = ranges.find((axis) => axis.tag === tag);
    if (range && value >= range.min && value <= range.max) continue;
    const choices = ranges.map(({ tag, min, max }) => `${tag} from ${min} to ${max}`).join(', ');
    throw new Error(`it has no style with ${tag} ${value}. Its axes are ${choices}.`);
  }
  const axes: Record<string, number> = {};
  // From -1 to 1, with the font's default at 0.
  const coordinates = ranges.map(({ tag, min, initial, max }, index) => {
    // Many fonts have their thinnest weight as the default, which nobody means.
    const value =
      wanted[tag] ?? (tag === 'wght' && max > 100 ? Math.max(min, Math.min(NORMAL_WEIGHT, max)) : initial);
    axes[tag] = value;
    const linear =
      value === initial ? 0 : (value - initial) / (value < initial ? initial - min : max - initial);
    return Math.round(orDamaged(() => remap(tables.get('avar'), index, linear)) * 0x4000) / 0x4000;
  });
  if (!coordinates.every(Number.isFinite)) throw new Error(DAMAGED);
  const gvar = coordinates.some(Boolean) ? tables.get('gvar') : undefined;
  const gdef = tables.get('GDEF');
  const store = gdef && gdef.byteLength >= 18 && gdef.getUint16(2) >= 3 ? gdef.getUint32(14) : 0;
  const deltas = new Map<number, number>();
  return {
    axes,
    vary: (font, glyph, metrics) => gvar && varyGlyph(font, gvar, coordinates, glyph, metrics),
    delta(view, device) {
      if (!store || view.getUint16(device + 4) !== 0x8000) return 0;
      const key = view.getUint32(device);
      if (!deltas.has(key))
        deltas.set(key, Math.round(storedDelta(gdef!, store, key >>> 16, key & 0xffff, coordinates)));
      return deltas.get(key)!;
    },
    swappedFeatures: (view) => swappedFeatures(view, coordinates),
  };
}

function orDamaged<T>(read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
}

function readAxes(fvar: DataView): { tag: string; min: number; initial: number; max: number }[] {
  if (fvar.getUint16(8) > MAX_AXES) throw new RangeError('It has too many axes.');
  return Array.from({ length: fvar.getUint16(8) }, (_, i) => {
    const at = fvar.getUint16(4) + i * fvar.getUint16(10);
    const [min, initial, max] = [4, 8, 12].map((offset) => fixed(fvar, at + offset));
    return { tag: tagAt(fvar, at), min, initial, max };
  });
}

function remap(avar: DataView | undefined, axis: number, value: number): number {
  if (!avar) return value;
  let map = 8;
  for (let i = 0; i < axis; i++) map += 2 + 4 * avar.getUint16(map);
  for (let i = 1, at = map + 2; i < avar.getUint16(map); i++, at += 4) {
    const [from, to, nextFrom, nextTo] = [0, 2, 4, 6].map((offset) => fraction(avar, at + offset));
    if (value < nextFrom) return to + ((value - from) * (nextTo - to)) / (nextFrom - from);
  }
  return value;
}

function storedDelta(
  view: DataView,
  store: number,
  outer: number,
  inner: number,
  coordinates: number[],
): number {
  if (outer >= view.getUint16(store + 6)) return 0;
  const regions = store + view.getUint32(store + 2) + 4;
  const data = store + view.getUint32(store + 8 + 4 * outer);
  const wide = view.getUint16(data + 2) & 0x7fff;
  const count = view.getUint16(data + 4);
  let sum = 0;
  for (let i = 0, at = data + 6 + 2 * count + inner * (count + wide); i < count; at += i++ < wide ? 2 : 1) {
    const region = regions + view.getUint16(data + 6 + 2 * i) * coordinates.length * 6;
    sum += coordinates.reduce(
      (delta, value, axis) => {
        const [start, peak, end] = [0, 2, 4].map((offset) => fraction(view, region + axis * 6 + offset));
        return delta * influence(start, peak, end, value);
      },
      i < wide ? view.getInt16(at) : view.getInt8(at),
    );
  }
  return sum;
}

function swappedFeatures(view: DataView, coordinates: number[]): Map<number, number> {
  const list = view.getUint16(2) ? view.getUint32(10) : 0;
  const offsets = (count: number, first: number, stride: number): number[] =>
    Array.from({ length: count }, (_, i) => first + i * stride);
  const holds = (condition: number): boolean => {
    const value = coordinates[view.getUint16(condition + 2)];
    return value >= fraction(view, condition + 4) && value <= fraction(view, condition + 6);
  };
  for (const record of offsets(list && Math.min(view.getUint32(list + 4), MAX_SWAP_RULES), list + 8, 8)) {
    const set = list + view.getUint32(record);
    const conditions = offsets(set === list ? 0 : Math.min(view.getUint16(set), 2 * MAX_AXES), set + 2, 4);
    if (!conditions.every((at) => holds(set + view.getUint32(at)))) continue;
    const swaps = list + view.getUint32(record + 4);
    return new Map(
      offsets(view.getUint16(swaps + 4), swaps + 6, 6).map((at) => [
        view.getUint16(at),
        swaps + view.getUint32(at + 2),
      ]),
    );
  }
  return new Map();
}
