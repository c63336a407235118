import { describe, usageError } from '../errors';
import type { AnyComponent } from './component';

export interface Combination {
  readonly kind: 'and' | 'or' | 'not';
  readonly terms: readonly QueryTerm[];
  readonly signature: string;
}

/** A component, or `and`, `or` or `not` of terms. */
export type QueryTerm = AnyComponent | Combination;

export function signatureOf(term: QueryTerm): string {
  if (term?.signature && (term.kind as string) !== 'resource') return term.signature;
  throw usageError(
    `A query got ${describe(term)}. Give it components without calling them, as in query(Transform, not(Enemy)).`,
  );
}

function combine(kind: Combination['kind'], terms: readonly QueryTerm[]): Combination {
  return { kind, terms, signature: `${kind}(${terms.map(signatureOf).join()})` };
}

/** Matches entities that match all of these. */
export function and(...terms: QueryTerm[]): Combination {
  return combine('and', terms);
}

/** Matches entities that match at least one of these. */
export function or(...terms: QueryTerm[]): Combination {
  return combine('or', terms);
}

/** Matches entities that match none of these. */
export function not(...terms: QueryTerm[]): Combination {
  return combine('not', terms);
}
