import { describe } from '../errors';

/** What an option's value must satisfy, and what to give in place of one that does not. */
export type Rule = readonly [holds: (value: unknown) => boolean, remedy: string];

export const FUNCTION: Rule = [(value) => typeof value === 'function', 'a function'];

export const SIGNAL: Rule = [
  (value) => typeof (value as AbortSignal | null)?.aborted === 'boolean',
  "an AbortController's signal",
];

export function oneOf(choices: readonly unknown[]): Rule {
  return [(value) => choices.includes(value), choices.map(describe).join(' or ')];
}
