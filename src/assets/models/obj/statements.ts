export interface Statement {
  /** In lower case. */
  readonly keyword: string;
  /** What follows it, trimmed, with any comment: a name may have a # in it. */
  readonly rest: string;
  /** From 1. */
  readonly line: number;
}

/** The lines of an OBJ or MTL file, without comment lines, and joined where one ends in a backslash. */
export function* statements(text: string): Generator<Statement> {
  let carried = '';
  let line = 0;
  // The added break ends a last line that has none, or that ends in a backslash.
  for (const [, written] of `${text}\n\n`.matchAll(/([^\r\n]*)(?:\r\n?|\n)/g)) {
    line++;
    const piece = written.trim();
    if (!carried && (!piece || piece[0] === '#')) continue;
    if (piece.endsWith('\\') && !piece.includes('#')) {
      carried += `${piece.slice(0, -1)} `;
      continue;
    }
    const whole = carried ? (carried + piece).trim() : piece;
    carried = '';
    const gap = whole.search(/\s|$/);
    yield { keyword: whole.slice(0, gap).toLowerCase(), rest: whole.slice(gap).trimStart(), line };
  }
}

/** Splits at spaces, up to any comment. */
export function wordsOf(rest: string): string[] {
  const comment = rest.indexOf('#');
  // Windows prints a failed sum as -1.#IND, which must not pass for -1.
  const end = comment < 0 || /^\.#[A-Z]/.test(rest.slice(comment - 1, comment + 2)) ? undefined : comment;
  return rest.slice(0, end).match(/\S+/g) ?? [];
}

/** NaN for what is not a number. Exporters that follow their machine's language write a decimal comma. */
export function toNumber(word: string | undefined): number {
  const value = Number(word);
  const repaired = Number.isNaN(value) ? Number(word?.replace(/^([-+]?\d*),(?=\d)/, '$1.')) : value;
  return Number.isFinite(Math.fround(repaired)) ? repaired : NaN;
}
