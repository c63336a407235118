import { describe, usageError } from '../../errors';

/** A message's key, with its arguments. */
export interface Phrase {
  readonly key: string;
  readonly args?: MessageArgs;
}

/** What fills a message's gaps. Text is shown as it is, and a `Phrase` is translated too. */
export type MessageArgs = { readonly [name: string]: string | number | boolean | Phrase };

const MAX_DEPTH = 8;

export function checkPhrase(key: unknown, args: unknown = {}, depth = 0): void {
  if (typeof key !== 'string')
    throw usageError(`A message's key is ${describe(key)}. Give text, such as 'menu.play'.`);
  if (typeof args !== 'object' || args === null || Array.isArray(args)) {
    throw usageError(
      `The arguments of the message "${key}" are ${describe(args)}. Give them by name, as in { count: 3 }.`,
    );
  }
  if (depth > MAX_DEPTH)
    throw usageError(`The message "${key}" is more than ${MAX_DEPTH} messages deep. Nest fewer.`);
  for (const [name, value] of Object.entries(args)) {
    if (typeof value === 'object' && value !== null && 'key' in value)
      checkPhrase(value.key, value.args, depth + 1);
    else if (!['string', 'number', 'boolean', 'undefined'].includes(typeof value)) {
      throw usageError(
        `The argument "${name}" of the message "${key}" is ${describe(value)}. Give text, a number, a boolean or { key }.`,
      );
    }
  }
}

const NONE: MessageArgs = {};

/** `known` has been checked. This runs for every translated entity in every tick, so it makes no lists of keys. */
export function areSameArgs(known = NONE, args = NONE): boolean {
  for (const name in known) if (args?.[name] === undefined && known[name] !== undefined) return false;
  for (const name in args) {
    const before = known[name];
    const now = args[name] as Phrase;
    const isSame =
      typeof before === 'object'
        ? before.key === now?.key && areSameArgs(before.args, now.args)
        : Object.is(before, now);
    if (!isSame) return false;
  }
  return true;
}
