import type { FontSettings } from '../typeface';
import { DAMAGED, type Tables, tagAt } from './sfnt';

const NORMAL_WEIGHT = 400;
/** Roboto Flex, which has more than most, has 13 axes. */
const MAX_AXES = 64;
const fixed = (view: DataView, at: number): number => view.getInt32(at) / 0x10000;

/** The value of each axis of a variable font, by tag, for the style that the settings ask for. */
export function chooseAxes(tables: Tables, { weight, variations }: FontSettings): Record<string, number> {
  const ranges = orDamaged(() => readAxes(tables.get('fvar')!));
  const wanted: Record<string, number> = { ...variations, ...(weight !== undefined && { wght: weight }) };
  for (const [tag, value] of Object.entries(wanted)) {
    const range = ranges.find((axis) => axis.tag === tag);
    if (range && value >= range.min && value <= range.max) continue;
    const choices = ranges.map(({ tag, min, max }) => `${tag} from ${min} to ${max}`).join(', ');
    throw new Error(`it has no style with ${tag} ${value}. Its axes are ${choices}.`);
  }
  // Many fonts have their thinnest weight as the default, which nobody means.
  const usual = ({ tag, min, initial, max }: (typeof ranges)[number]): number =>
    tag === 'wght' && max > 100 ? Math.max(min, Math.min(NORMAL_WEIGHT, max)) : initial;
  return Object.fromEntries(ranges.map((range) => [range.tag, wanted[range.tag] ?? usual(range)]));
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
