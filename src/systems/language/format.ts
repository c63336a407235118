import type { Catalog, ParsedMessage, Token } from '../../assets/messages/catalog';
import { USUAL, digitsOf, formatNumber, styleOf } from '../../assets/messages/numbers';
import { describe } from '../../errors';
import type { MessageArgs } from './message';

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const DIRECTION_CONTROL = /[\u200e\u200f\u202a-\u202e\u2066-\u2069]/;

/** Hears of a mistake that the player would see. */
export type Complain = (problem: string) => void;

/** A message from the first of the catalogs that has it, or else its key. */
export function format(
  catalogs: readonly Catalog[],
  key: string,
  args: MessageArgs,
  complain: Complain,
): string {
  const catalog = findCatalog(catalogs, key);
  if (!catalog) {
    complain(
      `There is no message "${key}", so its key is shown. Add it to the messages of "${catalogs.at(-1)?.language}".`,
    );
    return key;
  }
  const message = catalog.messages.get(key)!;
  const valueOf = (name: string): MessageArgs[string] | undefined => {
    const value = Object.hasOwn(args, name) ? args[name] : undefined;
    if (value === undefined)
      complain(
        `The message "${key}" of "${catalog.language}" needs the argument "${name}". Give it, or correct the message.`,
      );
    return value;
  };
  const numberOf = (name: string): number => {
    const value = valueOf(name);
    if (typeof value === 'number') return value;
    if (value !== undefined)
      complain(
        `The message "${key}" needs a number as "${name}", but got ${typeof value === 'string' ? 'text' : describe(value)}.`,
      );
    return NaN;
  };
  const show = (name: string): string => {
    const value = valueOf(name);
    if (value === undefined) return `{${name}}`;
    if (typeof value === 'object') return format(catalogs, value.key, value.args ?? {}, complain);
    // A bare number may be a year or a room's code, so it is not grouped.
    if (typeof value === 'number') return formatNumber(value, USUAL, { decimal: catalog.decimal, group: '' });
    return isolate(String(value), message);
  };

  /** `counted` is what # stands for. */
  const write = (tokens: readonly Token[], counted: string): string =>
    tokens.map((token) => writeToken(token, counted)).join('');
  const writeToken = (token: Token, counted: string): string => {
    if (token.type === 'content') return token.value;
    if (token.type === 'octothorpe') return counted;
    if (token.type === 'argument') return show(token.arg);
    if (token.type === 'function') {
      const value = numberOf(token.arg);
      return Number.isNaN(value) ? show(token.arg) : formatNumber(value, styleOf(token)!, catalog);
    }
    const choose = (...keys: string[]): readonly Token[] =>
      [...keys, 'other'].flatMap((wanted) => token.cases.filter(({ key }) => key === wanted))[0].tokens;
    if (token.type === 'select') {
      const value = valueOf(token.arg);
      return write(choose(String(typeof value === 'object' ? value.key : value)), counted);
    }
    const value = numberOf(token.arg);
    if (Number.isNaN(value)) return write(choose(), show(token.arg));
    const rest = value - (token.pluralOffset ?? 0);
    // The form goes by the digits that are shown: 0.9999 reads "1 coin".
    const form = catalog.rules[token.type](digitsOf(rest, USUAL));
    return write(choose(`=${value}`, form), formatNumber(rest, USUAL, catalog));
  };
  return write(message.tokens, '#');
}

/** An empty message counts only in the last catalog, since tools write one for what has no translation yet. */
export function findCatalog(catalogs: readonly Catalog[], key: string): Catalog | undefined {
  return (
    catalogs.find(({ messages }) => messages.get(key)?.source) ??
    catalogs.findLast(({ messages }) => messages.has(key))
  );
}

/** Keeps a name that reads in the other direction from turning the sentence around it. */
function isolate(text: string, { source }: ParsedMessage): string {
  const isAlike = RIGHT_TO_LEFT.test(text) === RIGHT_TO_LEFT.test(source) && !DIRECTION_CONTROL.test(text);
  return isAlike || !text ? text : `\u2068${text.replace(/[\u2066-\u2069]/g, '')}\u2069`;
}
