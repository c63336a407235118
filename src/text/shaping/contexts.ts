import { type Apply, type GlyphBuffer, TRIAL } from './glyph-buffer';
import type { Lookup } from './layout-table';

const [BEFORE, INPUT, AFTER] = [0, 1, 2];

/** Whether a glyph fits a number of a rule, in the part before the input, the input, or the part after. */
type Fits = (id: number, value: number, part: number) => boolean;

/** Lookups that call other lookups where glyphs stand in a context, in GSUB and GPOS alike. */
export const applyContext: Apply = (buffer, { type, at }, index, lookup) => {
  const { table } = buffer;
  const chained = type > table.contextType;
  const format = table.u16(at);
  if (format === 3) {
    const isCovered: Fits = (id, offset) => table.covered(at + offset, id) >= 0;
    return applyRule(buffer, lookup, index, at + 2, chained, 1, isCovered);
  }
  const classOf = (id: number, part: number): number =>
    table.classOf(table.follow(at, chained ? 4 + 2 * part : 4), id);
  const fits: Fits = (id, value, part) => value === (format === 1 ? id : classOf(id, part));
  const { id } = buffer.slots[index];
  const sets = format === 1 ? 4 : chained ? 10 : 6;
  const chosen = format === 1 ? table.covered(table.follow(at, 2), id) : classOf(id, INPUT);
  const set = chosen < table.u16(at + sets) ? table.follow(at, sets + 2 + 2 * chosen) : 0;
  for (let rule = 0; set && rule < table.u16(set) && buffer.spend(TRIAL); rule++) {
    const next = applyRule(buffer, lookup, index, table.follow(set, 2 + 2 * rule), chained, 0, fits);
    if (next >= 0) return next;
  }
  return -1;
};

/** `listsFirst` is 1 where the rule's input has an entry for the first glyph, which is known to fit. */
function applyRule(
  buffer: GlyphBuffer,
  lookup: Lookup,
  index: number,
  rule: number,
  chained: boolean,
  listsFirst: number,
  fits: Fits,
): number {
  const { table, slots } = buffer;
  const match = (part: number, from: number, count: number, values: number): number[] | undefined =>
    buffer.match(
      from,
      part === BEFORE ? -1 : 1,
      count,
      lookup,
      (id, i) => fits(id, table.u16(values + 2 * i), part),
      part !== INPUT,
    );

  const input = chained ? rule + 2 + 2 * table.u16(rule) : rule;
  const more = table.u16(input) - 1;
  const values = input + (chained ? 2 : 4) + 2 * listsFirst;
  const rest = match(INPUT, index, more, values);
  if (!rest) return -1;
  const positions = [index, ...rest];
  let end = positions.at(-1)! + 1;
  let calls = values + 2 * more;
  if (chained) {
    if (
      !match(BEFORE, index, table.u16(rule), rule + 2) ||
      !match(AFTER, end - 1, table.u16(calls), calls + 2)
    )
      return -1;
    calls += 4 + 2 * table.u16(calls);
  }

  for (
    let left = table.u16(chained ? calls - 2 : input + 2);
    left > 0 && buffer.spend(1);
    left--, calls += 4
  ) {
    const nth = table.u16(calls);
    const before = slots.length;
    if (nth < positions.length) buffer.applyAt(table.lookup(table.u16(calls + 2)), positions[nth]);
    const growth = slots.length - before;
    if (!growth) continue;
    end = Math.max(end + growth, positions[nth]);
    const later = positions.splice(nth + 1).slice(Math.max(0, -growth));
    for (let i = 1; i <= growth; i++) positions.push(positions[nth] + i);
    positions.push(...later.map((position) => position + growth));
  }
  return end;
}
