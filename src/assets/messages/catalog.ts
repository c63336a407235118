import type { Token } from '@messageformat/parser';

export type { Token };

/** Gives the plural form, such as `few`, of a number without its sign, written in plain digits. */
export type PluralRule = (digits: string) => string;

/** A loaded message file. */
export interface Catalog {
  readonly language: string;
  readonly messages: ReadonlyMap<string, ParsedMessage>;
  readonly rules: Readonly<Record<'plural' | 'selectordinal', PluralRule>>;
  /** What stands before a number's fraction, and between its groups of three digits. */
  readonly decimal: string;
  readonly group: string;
}

export interface ParsedMessage {
  readonly source: string;
  readonly tokens: readonly Token[];
}

/** Every token of a message, with those in its cases. */
export function* tokensIn(tokens: readonly Token[]): Iterable<Token> {
  for (const token of tokens) {
    yield token;
    if ('cases' in token) for (const { tokens } of token.cases) yield* tokensIn(tokens);
  }
}
