import { applyContext } from './contexts';
import { type Apply, TRIAL } from './glyph-buffer';

export const GSUB_CONTEXT = 5;
export const GSUB_REVERSE = 8;

/** The lookups of a GSUB table. One of an unknown type does nothing. */
export const substitute: Apply = (buffer, subtable, index, lookup) => {
  const { table, slots } = buffer;
  const { type, at } = subtable;
  if (type === GSUB_CONTEXT || type === GSUB_CONTEXT + 1)
    return applyContext(buffer, subtable, index, lookup);
  if (type > 4) return -1;
  const slot = slots[index];
  const entry = 6 + 2 * table.covered(table.follow(at, 2), slot.id);
  if (type === 1) {
    buffer.replace(
      slot,
      table.u16(at) === 1 ? (slot.id + table.i16(at + 4)) & 0xffff : table.u16(at + entry),
    );
    return index + 1;
  }
  const set = table.follow(at, entry);
  if (type === 4) return ligate(buffer, { type, at: set }, index, lookup);
  // A sequence of glyphs, or alternates of which the first is taken.
  const ids = type === 2 ? table.list(set) : [table.u16(set + 2)];
  if (!buffer.spend(10 * ids.length)) return -1;
  slots.splice(index, 1, ...ids.map((id) => buffer.replace({ ...slot }, id)));
  return index + ids.length;
};

const ligate: Apply = (buffer, { at: set }, index, lookup) => {
  const { table, slots } = buffer;
  for (let i = 0; i < table.u16(set) && buffer.spend(TRIAL); i++) {
    const ligature = table.follow(set, 2 + 2 * i);
    const fits = (id: number, position: number): boolean => id === table.u16(ligature + 4 + 2 * position);
    const parts = buffer.match(index, 1, table.u16(ligature + 2) - 1, lookup, fits);
    if (!parts) continue;
    const first = buffer.replace(slots[index], table.u16(ligature));
    const last = parts.at(-1) ?? index;
    const lastCluster = slots[last].cluster;
    for (let j = index + 1, component = 1; j <= last || slots[j]?.cluster === lastCluster; j++) {
      if (parts.includes(j)) component++;
      if (j < last) slots[j].component = component;
      if (slots[j].cluster === first.cluster && j > last) break;
      slots[j].cluster = first.cluster;
    }
    for (const part of parts.reverse()) slots.splice(part, 1);
    return index + 1;
  }
  return -1;
};
