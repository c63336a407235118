import { LayoutTable, Reader } from './layout-table';
import type { Tables } from '../fonts/sfnt';

/** The font units to add between two glyphs. */
export type Kerning = (left: number, right: number) => number;

/** Kerning by the `kern` table, in Microsoft's form or Apple's, for a script that has none in GPOS. */
export function oldKerning(tables: Tables, script: string): Kerning | undefined {
  const view = tables.get('kern');
  if (!view || LayoutTable.of(tables, 'GPOS').plan(script, ['kern']).length) return undefined;
  const kern = new Reader(view);
  const lists: number[] = [];
  kern.within(Infinity, () => {
    const isApple = kern.u16(0) === 1;
    for (let left = Math.min(kern.u16(isApple ? 6 : 2), 64), at = isApple ? 8 : 4; left > 0; left--) {
      const isPlain = isApple ? !kern.u16(at + 4) : (kern.u16(at + 4) & 0xff07) === 1;
      if (isPlain) lists.push(at + (isApple ? 8 : 6));
      at += isApple ? view.getUint32(at) : kern.u16(at + 2);
    }
  });
  return (left, right) =>
    lists.reduce(
      (sum, list) => sum + (kern.within(Infinity, () => findPair(kern, list, left * 0x10000 + right)) ?? 0),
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
