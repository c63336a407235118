import type { LayoutTable } from './layout-table';
import type { Apply, Letter } from './letter';

const [SINGLE, PAIR] = [1, 2];
/** The types of GPOS lookup that `position` applies. */
export const POSITIONINGS = [SINGLE, PAIR];
/** What each bit of a value record's format moves. The higher bits are for vertical text and for hinting. */
const VALUE_FIELDS = ['offsetX', 'offsetY', 'advance'] as const;

const sizeOf = (format: number): number => (format ? 2 * (format & 1) + sizeOf(format >> 1) : 0);

/** Moves a letter, or kerns it with the next. */
export const position: Apply = (table, subtable, letters, index) => {
  const { type, at } = subtable;
  const [first, second] = [letters[index], letters[index + 1]];
  const nth = table.indexIn(subtable, first.id);
  if (nth < 0) return 0;
  const firstFormat = table.u16(at + 4);
  if (type === SINGLE) {
    adjust(table, first, firstFormat, table.u16(at) === 1 ? at + 6 : at + 8 + nth * sizeOf(firstFormat));
    return 1;
  }
  if (!second) return 0;
  const secondFormat = table.u16(at + 6);
  const size = sizeOf(firstFormat) + sizeOf(secondFormat);
  let record: number;
  if (table.u16(at) === 1) {
    const pairs = table.follow(at, 10 + 2 * nth);
    record = table.search(pairs + 2, table.u16(pairs), 2 + size, second.id) + 2;
    if (record === 2 || table.u16(record - 2) !== second.id) return 0;
  } else {
    const row = table.classOf(table.follow(at, 8), first.id);
    const column = table.classOf(table.follow(at, 10), second.id);
    if (row >= table.u16(at + 12) || column >= table.u16(at + 14)) return 0;
    record = at + 16 + size * (row * table.u16(at + 14) + column);
  }
  adjust(table, first, firstFormat, record);
  adjust(table, second, secondFormat, record + sizeOf(firstFormat));
  return secondFormat ? 2 : 1;
};

function adjust(table: LayoutTable, letter: Letter, format: number, record: number): void {
  VALUE_FIELDS.forEach((field, bit) => {
    if (!(format & (1 << bit))) return;
    letter[field] += table.i16(record);
    record += 2;
  });
}
