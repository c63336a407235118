import type { Apply, Letter } from './letter';

const [SINGLE, ALTERNATE, LIGATURE] = [1, 3, 4];
/** The types of GSUB lookup that `substitute` applies. */
export const SUBSTITUTIONS = [SINGLE, ALTERNATE, LIGATURE];

/** Replaces a letter by another form, or several letters by their ligature. */
export const substitute: Apply = (table, subtable, letters, index) => {
  const { type, at } = subtable;
  const letter = letters[index];
  const nth = table.indexIn(subtable, letter.id);
  if (nth < 0) return 0;
  if (type === SINGLE) {
    letter.id = table.u16(at) === 1 ? (letter.id + table.i16(at + 4)) & 0xffff : table.u16(at + 6 + 2 * nth);
    return 1;
  }
  const choices = table.follow(at, 6 + 2 * nth);
  if (type === ALTERNATE) {
    letter.id = table.u16(choices + 2);
    return 1;
  }
  for (let i = 0; i < table.u16(choices); i++) {
    const ligature = table.follow(choices, 2 + 2 * i);
    const length = table.u16(ligature + 2);
    let matched = 1;
    while (
      matched < length &&
      mayJoin(letters[index + matched - 1], letters[index + matched]) &&
      letters[index + matched].id === table.u16(ligature + 2 + 2 * matched)
    )
      matched++;
    if (matched !== length) continue;
    letter.id = table.u16(ligature);
    letter.endsLigature = letters[index + length - 1].endsLigature;
    letters.splice(index + 1, length - 1);
    return 1;
  }
  return 0;
};

/** A letter with marks stays out of ligatures, as its marks are placed on it alone. */
function mayJoin(left: Letter, right: Letter | undefined): boolean {
  return !!right && !left.endsLigature && !left.marks.length && !right.marks.length;
}
