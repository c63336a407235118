import { removeEntity } from 'bitecs';
import { TandemError } from '../errors';
import { addEntityWithId } from './bitecs';
import type { Entity, EntityRef } from './entity';
import type { RecentChanges } from './recent-changes';
import { Rows } from './rows';

export const MAX_CAPACITY = 0x3fffff;
const REF_STRIDE = MAX_CAPACITY + 1;
/** An event may still name an entity two ticks after its despawn, so its id rests that long if it can. */
const RESTING_TICKS = 3;

export interface AllocatorState {
  spawned: number;
  /** By id, up to the highest ever used. */
  generations: Uint32Array;
  /** Oldest first. */
  freeIds: Uint32Array;
  freedAt: Float64Array;
}

/** Hands out ids. bitECS holds the entities, but would reuse an id at once and in an order we can't restore. */
export class EntityTable {
  /** The highest id ever used. */
  highest = 0;
  count = 0;
  /** Rises whenever an entity comes or goes. */
  version = 0;
  readonly alive: Uint8Array;
  /** How many entities were spawned before each one. One that a load has put between two others has a fraction. */
  readonly spawnOrder: Float64Array;
  spawned = 0;
  private readonly generations: Uint32Array;
  private readonly freeIds: Uint32Array;
  private readonly freedAt: Float64Array;
  private freeStart = 0;
  private freeCount = 0;
  /** The ids up to this one are another world's. */
  private reserved = 0;
  private cachedRows: Rows | undefined;

  constructor(
    readonly capacity: number,
    private readonly world: object,
    private readonly changes: RecentChanges,
  ) {
    this.alive = new Uint8Array(capacity + 1);
    this.spawnOrder = new Float64Array(capacity + 1);
    this.generations = new Uint32Array(capacity + 1);
    this.freeIds = new Uint32Array(capacity);
    this.freedAt = new Float64Array(capacity);
  }

  /** Leaves the ids up to `last`, and the places in the spawn order below `spawned`, to the entities of `adopt`. */
  reserve(last: number, spawned: number): void {
    this.highest = this.reserved = last;
    this.spawned = spawned;
  }

  /** Brings in another world's entity, so that its id and references to it mean the same here. */
  adopt(id: Entity, from: EntityTable): void {
    this.spawnOrder[id] = from.spawnOrder[id];
    this.generations[id] = from.generations[id];
    this.insert(id);
  }

  allocate(tick: number): Entity {
    const rested = this.freeCount ? tick - this.freedAt[this.freeStart] : 0;
    const hasFreshIds = this.highest < this.capacity;
    let id: number;
    if (rested >= (hasFreshIds ? RESTING_TICKS : 1)) {
      id = this.freeIds[this.freeStart];
      this.freeStart = (this.freeStart + 1) % this.capacity;
      this.freeCount--;
    } else if (hasFreshIds) id = ++this.highest;
    else throw this.fullError();
    this.spawnOrder[id] = this.spawned++;
    this.insert(id);
    return id as Entity;
  }

  release(id: Entity, tick: number): void {
    if (id <= this.reserved) return this.evict(id);
    const slot = (this.freeStart + this.freeCount++) % this.capacity;
    this.freeIds[slot] = id;
    this.freedAt[slot] = tick;
    this.generations[id]++;
    this.evict(id);
  }

  insert(id: number): void {
    addEntityWithId(this.world, id);
    this.tally(id, 1);
  }

  evict(id: number): void {
    removeEntity(this.world, id);
    this.tally(id, -1);
  }

  /** The living. The object is shared until they change. */
  get rows(): Rows {
    if (this.cachedRows) return this.cachedRows;
    const ids = new Uint32Array(this.count);
    for (let id = 1, found = 0; found < ids.length; id++) if (this.alive[id]) ids[found++] = id;
    return (this.cachedRows = new Rows(ids));
  }

  /** Gives entities places in the spawn order, as listed, between `after` and whichever followed it. */
  reorder(entities: readonly Entity[], after: Entity): void {
    const { spawnOrder } = this;
    const from = spawnOrder[after];
    const to = this.rows.ids.reduce(
      (next, id) => (spawnOrder[id] > from ? Math.min(next, spawnOrder[id]) : next),
      this.spawned,
    );
    entities.forEach(
      (entity, i) => (spawnOrder[entity] = from + ((to - from) * (i + 1)) / (entities.length + 1)),
    );
    this.version++;
  }

  ref(id: Entity): EntityRef {
    return (this.generations[id] * REF_STRIDE + id) as EntityRef;
  }

  deref(ref: EntityRef): Entity | null {
    const id = (ref & MAX_CAPACITY) as Entity;
    return this.alive[id] && this.ref(id) === ref ? id : null;
  }

  save(): AllocatorState {
    const { freeStart, freeCount, capacity } = this;
    const beforeWrap = Math.min(freeCount, capacity - freeStart);
    const unwind = <A extends Uint32Array | Float64Array>(ring: A, list: A): A => {
      list.set(ring.subarray(freeStart, freeStart + beforeWrap));
      list.set(ring.subarray(0, freeCount - beforeWrap), beforeWrap);
      return list;
    };
    return {
      spawned: this.spawned,
      generations: this.generations.slice(0, this.highest + 1),
      freeIds: unwind(this.freeIds, new Uint32Array(freeCount)),
      freedAt: unwind(this.freedAt, new Float64Array(freeCount)),
    };
  }

  /** The caller has already inserted and evicted entities to match. */
  load(state: AllocatorState): void {
    this.generations.fill(0, state.generations.length, this.highest + 1).set(state.generations);
    this.highest = state.generations.length - 1;
    this.spawned = state.spawned;
    this.freeIds.set(state.freeIds);
    this.freedAt.set(state.freedAt);
    this.freeStart = 0;
    this.freeCount = state.freeIds.length;
  }

  private tally(id: number, change: 1 | -1): void {
    this.alive[id] += change;
    this.count += change;
    this.version++;
    this.cachedRows = undefined;
    this.changes.note(id);
  }

  private fullError(): TandemError {
    const resting = this.freeCount ? ` (${this.freeCount} of them are free from the next tick)` : '';
    return new TandemError(
      'world-full',
      `The world is full: all ${this.capacity - this.reserved} entity ids are taken${resting}. ` +
        `Despawn what the game no longer needs, or raise \`${this.reserved ? 'local.' : ''}capacity\` in defineGame().`,
    );
  }
}
