import { applyContext } from './contexts';
import { type Apply, MARK_CLASS, type Slot } from './glyph-buffer';
import type { LayoutTable } from './layout-table';

export const GPOS_CURSIVE = 3;
export const GPOS_CONTEXT = 7;
const [SINGLE, PAIR, MARK_TO_BASE, MARK_TO_LIGATURE, MARK_TO_MARK] = [1, 2, 4, 5, 6];
const IGNORE_MARKS = 8;
/** What each bit of a value record's format moves. The higher bits are for vertical text and for hinting. */
const VALUE_FIELDS = ['offsetX', 'offsetY', 'advance'] as const;

const sizeOf = (format: number): number => (format ? 2 * (format & 1) + sizeOf(format >> 1) : 0);

function adjust(table: LayoutTable, slot: Slot, format: number, record: number): void {
  VALUE_FIELDS.forEach((field, bit) => {
    if (!(format & (1 << bit))) return;
    slot[field] += table.i16(record);
    record += 2;
  });
}

const adjustPair: Apply = (buffer, { at }, index, lookup) => {
  const { table, slots } = buffer;
  const next = buffer.step(index, 1, lookup);
  if (next < 0) return -1;
  const [first, second] = [slots[index], slots[next]];
  const [firstFormat, secondFormat] = [table.u16(at + 4), table.u16(at + 6)];
  const size = sizeOf(firstFormat) + sizeOf(secondFormat);
  let record: number;
  if (table.u16(at) === 1) {
    const parent = table.follow(at, 10 + 2 * table.covered(table.follow(at, 2), first.id));
    record = table.search(parent + 2, table.u16(parent), 2 + size, second.id) + 2;
    if (record === 2 || table.u16(record - 2) !== second.id) return -1;
  } else {
    const row = table.classOf(table.follow(at, 8), first.id);
    const column = table.classOf(table.follow(at, 10), second.id);
    if (row >= table.u16(at + 12) || column >= table.u16(at + 14)) return -1;
    record = at + 16 + size * (row * table.u16(at + 14) + column);
  }
  adjust(table, first, firstFormat, record);
  adjust(table, second, secondFormat, record + sizeOf(firstFormat));
  return secondFormat ? next + 1 : next;
};

const attachMark: Apply = (buffer, { type, at }, index, lookup) => {
  const { table, slots } = buffer;
  const toMark = type === MARK_TO_MARK;
  const base = buffer.step(index, -1, {
    ...lookup,
    flags: toMark ? lookup.flags & ~14 : IGNORE_MARKS,
    markSet: toMark ? lookup.markSet : -1,
  });
  const mark = slots[index];
  if (base < 0 || (toMark && slots[base].glyphClass !== MARK_CLASS)) return -1;
  let row = table.covered(table.follow(at, 4), slots[base].id);
  if (row < 0) return -1;
  let anchors = table.follow(at, 10);
  if (type === MARK_TO_LIGATURE) {
    anchors = table.follow(anchors, 2 + 2 * row);
    row = Math.min(mark.component || Infinity, table.u16(anchors)) - 1;
  }
  const marks = table.follow(at, 8);
  const record = 2 + 4 * table.covered(table.follow(at, 2), mark.id);
  const target = table.follow(anchors, 2 + 2 * (row * table.u16(at + 6) + table.u16(marks + record)));
  if (!target) return -1;
  const own = table.follow(marks, record + 2);
  const read = (anchor: number, axis: number): number => table.i16(anchor + 2 + axis);
  mark.offsetX = read(target, 0) - read(own, 0);
  mark.offsetY = read(target, 2) - read(own, 2);
  mark.base = base;
  return index + 1;
};

/** The lookups of a GPOS table. One of an unknown type does nothing. */
export const position: Apply = (buffer, subtable, index, lookup) => {
  const { table, slots } = buffer;
  const { type, at } = subtable;
  if (type === PAIR) return adjustPair(buffer, subtable, index, lookup);
  if (type >= MARK_TO_BASE && type <= MARK_TO_MARK) return attachMark(buffer, subtable, index, lookup);
  if (type === GPOS_CONTEXT || type === GPOS_CONTEXT + 1)
    return applyContext(buffer, subtable, index, lookup);
  if (type !== SINGLE) return -1;
  const format = table.u16(at + 4);
  const nth = table.covered(table.follow(at, 2), slots[index].id);
  adjust(table, slots[index], format, table.u16(at) === 1 ? at + 6 : at + 8 + nth * sizeOf(format));
  return index + 1;
};
