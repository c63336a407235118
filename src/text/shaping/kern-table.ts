import { LayoutTable, Reader, unlessBroken } from './layout-table';
import type { Tables } from '../fonts/sfnt';
import { GPOS_CONTEXT } from './position';

/** The font units to add between two glyphs. */
export type Kerning = (left: number, right: number) => number;

/** Kerning by the `kern` table, in Microsoft's form or Apple's, for a script that has none in GPOS. */
export function oldKerning(tables: Tables, script: string): Kerning | undefined {
  const [view, gpos] = [tables.get('kern'), tables.get('GPOS')];
  if (
    !view ||
    (gpos && unlessBroken(() => new LayoutTable(gpos, GPOS_CONTEXT).plan(script, ['kern']).length))
  )
    return undefined;
  const kern = new Reader(view);
  const lists: number[] = [];
  unlessBroken(() => {
    const isApple = kern.u16(0) === 1;
    for (let left = Math.min(kern.u16(isApple ? 6 : 2), 64), at = isApple ? 8 : 4; left > 0; left--) {
      const isPlain = isApple ? !kern.u16(at + 4) : (kern.u16(at + 4) & 0xff07) === 1;
      if (isPlain) lists.push(at + (isApple ? 8 : 6));
      at += isApple ? view.getUint32(at) : kern.u16(at + 2);
    }
  });
  return (left, right) =>
    lists.reduce(
      (sum, list) => sum + (unlessBroken(() => findPair(kern, list, left * 0x10000 + right)) ?? 0),
      0,
    );
}

function findPair(kern: Reader, list: number, pair: number): number {
  for (let low = 0, high = kern.u16(list); low < high;) {
    const middle = (low + high) >> 1;
    const record = list + 8 + 6 * middle;
    const found = kern.view.getUint32(record);
    if (found === pair) return kern.i16(record + 4);
    if (found < pair) low = middle + 1;
    else high = middle;
  }
  return 0;
}
