import { parse } from '@messageformat/parser';
import { messageOf } from '../../errors';
import { type ParsedMessage, type Token, tokensIn } from './catalog';
import { styleOf } from './numbers';

/** UTF-16 units, as for a `Text`. */
const MAX_LENGTH = 100_000;
const MAX_DEPTH = 16;
/** ICU would take the apostrophe of the French `l'{item}` for the start of a quotation, which no translator means. */
const ELISION = /(?<=[a-zà-ÿ])'(?=\{\s*\w+\s*[,}])/gi;
const QUOTED = /''|'[{}#](?:[^']|'')*'/g;

/** Parses ICU MessageFormat. What it throws goes on from "the message … ". */
export function parseMessage(source: string): ParsedMessage {
  if (source.length > MAX_LENGTH)
    throw new Error(`is longer than the limit of ${MAX_LENGTH} characters. Split it.`);
  let tokens: Token[];
  try {
    tokens = parse(source.replace(ELISION, "''"));
  } catch (cause) {
    const reason = messageOf(cause)
      .split('\n')[0]
      .replace(/ in this locale| at line undefined.*|:$/g, '');
    const remedy = 'Check its braces and commas, as in {count, plural, one {# coin} other {# coins}}.';
    throw new Error(`is not valid ICU MessageFormat (${reason}). ${remedy}`, { cause });
  }
  checkDepth(tokens, 0);
  for (const token of tokensIn(tokens)) checkToken(token);
  return { source, tokens };
}

function checkDepth(tokens: readonly Token[], depth: number): void {
  if (depth > MAX_DEPTH) throw new Error(`nests its cases deeper than the limit of ${MAX_DEPTH}. Split it.`);
  for (const token of tokens)
    if ('cases' in token) for (const { tokens } of token.cases) checkDepth(tokens, depth + 1);
}

function checkToken(token: Token): void {
  if (token.type === 'content' && /[{}]/.test(token.ctx.text.replace(QUOTED, ''))) {
    throw new Error(
      "has a stray brace. Write an argument as {name}, and a brace that is to be shown as '{' or '}'.",
    );
  }
  if ('cases' in token && !token.cases.some(({ key }) => key === 'other')) {
    throw new Error(`has no \`other\` case for {${token.arg}}. Add one.`);
  }
  if (token.type !== 'function') return;
  if (token.key !== 'number') {
    throw new Error(
      `formats {${token.arg}} as "${token.key}". Use number, plural, selectordinal or select, or give the argument as text.`,
    );
  }
  if (!styleOf(token)) {
    throw new Error(
      `has an unknown style for the number {${token.arg}}. Use integer, percent, or digits such as ::.00.`,
    );
  }
}
