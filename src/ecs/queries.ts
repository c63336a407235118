import { partitionPoint } from '../math/search';
import type { AnyComponent } from './component';
import { BLOCK_BITS, type ComponentStore } from './component-store';
import type { Entity } from './entity';
import type { EntityTable } from './entity-table';
import { changedResultError, fingerprintOf, protect } from './query-results';
import { type QueryTerm, signatureOf } from './query-terms';
import type { RecentChanges } from './recent-changes';

type Test = (entity: number) => boolean;

interface Query {
  readonly required: ComponentStore[];
  readonly tests: Test[];
  /** Everything whose version decides whether `result` still holds. */
  readonly sources: { readonly version: number }[];
  readonly spare: Entity[][];
  version: number;
  /** How many changes the world had seen when `result` was made. */
  changeCount: number;
  result: Entity[];
  /** Whether `result` went to a caller who may hold it for ever. */
  escaped: boolean;
}

interface Branch {
  readonly next: Map<string, Branch>;
  query?: Query;
}

/**
 * Answers queries from bitECS's membership masks. Its own `query()` orders by history and returns a live
 * array; these are ascending, and an array is never rewritten while its borrower may be looping over it.
 */
export class Queries {
  private readonly root: Branch = { next: new Map() };
  private readonly outdated: [Query, Entity[]][] = [];
  private lending = false;
  /** In development, what the present borrower has been given. */
  private readonly lent = new Map<Query, { result: Entity[]; fingerprint: number }>();

  constructor(
    private readonly entities: EntityTable,
    private readonly changes: RecentChanges,
    private readonly storeOf: (component: AnyComponent) => ComponentStore,
  ) {}

  find(terms: readonly QueryTerm[]): readonly Entity[] {
    let branch = this.root;
    for (const term of terms) {
      const key = signatureOf(term);
      if (!branch.next.has(key)) branch.next.set(key, { next: new Map() });
      branch = branch.next.get(key)!;
    }
    const query = (branch.query ??= this.compile(terms));
    let version = 0;
    for (const source of query.sources) version += source.version;
    if (version !== query.version) {
      if (!query.escaped && this.lending && this.outdated.length < MAX_OUTDATED) {
        this.outdated.push([query, query.result]);
      }
      const changed = query.version >= 0 && !query.spare.length && this.changes.since(query.changeCount);
      query.result = changed
        ? this.mend(query, changed)
        : this.collect(query, query.spare.pop() ?? protect([]));
      query.changeCount = this.changes.count;
      query.version = version;
      query.escaped = false;
    }
    if (!this.lending) query.escaped = true;
    else if (process.env.NODE_ENV !== 'production' && this.lent.get(query)?.result !== query.result) {
      this.lent.set(query, { result: query.result, fingerprint: fingerprintOf(query.result) });
    }
    return query.result;
  }

  /** Runs code that lets go of its query results when it returns, so that their arrays can be used again. */
  lend<A, R>(borrower: (argument: A) => R, argument: A): R {
    if (this.lending) return borrower(argument);
    this.lending = true;
    try {
      const value = borrower(argument);
      if (process.env.NODE_ENV !== 'production') this.checkLent();
      return value;
    } finally {
      if (this.lent.size) this.lent.clear();
      this.lending = false;
      if (this.outdated.length) this.takeBack();
    }
  }

  private takeBack(): void {
    for (const [query, array] of this.outdated) if (!query.spare.length) query.spare.push(array);
    this.outdated.length = 0;
  }

  private checkLent(): void {
    for (const [query, { result, fingerprint }] of this.lent) {
      if (fingerprintOf(result) === fingerprint) continue;
      query.version = -1;
      throw changedResultError();
    }
  }

  private compile(terms: readonly QueryTerm[]): Query {
    const sources: Query['sources'] = [];
    const watch = (component: AnyComponent): ComponentStore => {
      const store = this.storeOf(component);
      sources.push(store);
      return store;
    };
    const toTest = (term: QueryTerm): Test => {
      if (term.kind === 'component') {
        const store = watch(term);
        return (entity) => store.has(entity);
      }
      const tests = term.terms.map(toTest);
      if (term.kind === 'and') return (entity) => !anyGives(false, tests, entity);
      return (entity) => anyGives(true, tests, entity) === (term.kind === 'or');
    };
    const required = terms.filter((term) => term.kind === 'component').map(watch);
    const tests = terms.filter((term) => term.kind !== 'component').map(toTest);
    if (!required.length) sources.push(this.entities);
    return { required, tests, sources, spare: [], version: -1, changeCount: 0, result: [], escaped: true };
  }

  /** A copy of the last result, corrected for a few entities. Copying is many times quicker than testing them all. */
  private mend({ required, tests, result }: Query, changed: readonly number[]): Entity[] {
    let mended = result;
    for (const id of changed) {
      const matches =
        !!this.entities.alive[id] && required.every((store) => store.has(id)) && !anyGives(false, tests, id);
      const at = partitionPoint(mended, (other) => other < id);
      if (matches !== (mended[at] === id))
        mended = matches ? mended.toSpliced(at, 0, id as Entity) : mended.toSpliced(at, 1);
    }
    return protect(mended === result ? result.slice() : mended);
  }

  private collect({ required, tests }: Query, result: Entity[]): Entity[] {
    const { alive, highest } = this.entities;
    let found = 0;
    blocks: for (let block = 0; block <= highest >> BLOCK_BITS; block++) {
      for (let i = 0; i < required.length; i++) if (!required[i].blockCounts[block]) continue blocks;
      const end = Math.min((block + 1) << BLOCK_BITS, highest + 1);
      ids: for (let id = block << BLOCK_BITS; id < end; id++) {
        if (!alive[id]) continue;
        for (let i = 0; i < required.length; i++) if (!required[i].has(id)) continue ids;
        if (!anyGives(false, tests, id)) result[found++] = id as Entity;
      }
    }
    result.length = found;
    return result;
  }
}

/** A system that queries after each of thousands of spawns must not keep every outdated array alive. */
const MAX_OUTDATED = 64;

function anyGives(answer: boolean, tests: readonly Test[], entity: number): boolean {
  for (let i = 0; i < tests.length; i++) if (tests[i](entity) === answer) return true;
  return false;
}
