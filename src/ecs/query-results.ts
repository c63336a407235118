// A query's array is cached, so a change to it would reach every later query. Freezing it would stop its reuse, and
// makes it slow to read in Safari.
import { usageError } from '../errors';
import type { Entity } from './entity';

const REMEDY = 'Copy it first, as in [...world.query(A)], or use toSorted() or toReversed().';
const CHANGING_METHODS = 'copyWithin fill pop push reverse shift sort splice unshift'.split(' ');

const REFUSALS: PropertyDescriptorMap = Object.fromEntries(
  CHANGING_METHODS.map((method) => {
    const value = (): never => {
      throw usageError(`${method}() would change the array that world.query() shares. ${REMEDY}`);
    };
    return [method, { value }];
  }),
);

/** Makes an array's methods refuse to change it. */
export function protect(result: Entity[]): Entity[] {
  return Object.defineProperties(result, REFUSALS);
}

/** Tells of an assignment to an element or to the length, which nothing can refuse as it happens. */
export function fingerprintOf(result: readonly Entity[]): number {
  let hash = result.length;
  for (let i = 0; i < result.length; i++) hash = (Math.imul(hash, 31) + result[i]) | 0;
  return hash;
}

export function changedResultError(): Error {
  return usageError(`It wrote to the array that world.query() shares. ${REMEDY}`);
}
