import { $internal, type InternalWorld, addEntity, removeEntity } from 'bitecs';
import { TandemError } from '../errors';
import type { Entity, EntityRef } from './entity';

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
  /** How many entities were spawned before each one. */
  readonly spawnOrder: Float64Array;
  spawned = 0;
  private readonly generations: Uint32Array;
  private readonly freeIds: Uint32Array;
  private readonly freedAt: Float64Array;
  private freeStart = 0;

  constructor(
    readonly capacity: number,
    private readonly world: object,
  ) {
    this.alive = new Uint8Array(capacity + 1);
    this.spawnOrder = new Float64Array(capacity + 1);
    this.generations = new Uint32Array(capacity + 1);
    this.freeIds = new Uint32Array(capacity);
    this.freedAt = new Float64Array(capacity);
  }

  private get freeCount(): number {
    return this.highest - this.count;
  }

  allocate(tick: number): Entity {
    const rested = this.freeCount ? tick - this.freedAt[this.freeStart] : 0;
    const hasFreshIds = this.highest < this.capacity;
    let id: number;
    if (rested >= (hasFreshIds ? RESTING_TICKS : 1)) {
      id = this.freeIds[this.freeStart];
      this.freeStart = (this.freeStart + 1) % this.capacity;
    } else if (hasFreshIds) id = ++this.highest;
    else throw this.fullError();
    this.spawnOrder[id] = this.spawned++;
    this.insert(id);
    return id as Entity;
  }

  release(id: Entity, tick: number): void {
    const slot = (this.freeStart + this.freeCount) % this.capacity;
    this.freeIds[slot] = id;
    this.freedAt[slot] = tick;
    this.generations[id]++;
    this.evict(id);
  }

  /** Makes bitECS add this very id, by putting it where its index looks next. */
  insert(id: number): void {
    const index = (this.world as InternalWorld)[$internal].entityIndex;
    const { dense, sparse, aliveCount } = index;
    while (index.maxId < id) sparse[++index.maxId] = dense.push(index.maxId) - 1;
    const displaced = dense[aliveCount];
    dense[sparse[id]] = displaced;
    sparse[displaced] = sparse[id];
    dense[aliveCount] = id;
    addEntity(this.world);
    this.alive[id] = 1;
    this.count++;
    this.version++;
  }

  evict(id: number): void {
    removeEntity(this.world, id);
    this.alive[id] = 0;
    this.count--;
    this.version++;
  }

  /** Ascending ids. */
  living(): Uint32Array {
    const ids = new Uint32Array(this.count);
    for (let id = 1, found = 0; found < ids.length; id++) if (this.alive[id]) ids[found++] = id;
    return ids;
  }

  ref(id: Entity): EntityRef {
    return (this.generations[id] * REF_STRIDE + id) as EntityRef;
  }

  deref(ref: EntityRef): Entity | null {
    const id = (ref % REF_STRIDE) as Entity;
    return this.alive[id] && this.ref(id) === ref ? id : null;
  }

  save(): AllocatorState {
    const slot = (_: unknown, i: number): number => (this.freeStart + i) % this.capacity;
    const slots = Uint32Array.from({ length: this.freeCount }, slot);
    return {
      spawned: this.spawned,
      generations: this.generations.slice(0, this.highest + 1),
      freeIds: slots.map((i) => this.freeIds[i]),
      freedAt: Float64Array.from(slots, (i) => this.freedAt[i]),
    };
  }

  /** The caller has already inserted and evicted entities to match. */
  load(state: AllocatorState): void {
    this.generations.fill(0, 0, this.highest + 1).set(state.generations);
    this.highest = state.generations.length - 1;
    this.spawned = state.spawned;
    this.freeIds.set(state.freeIds);
    this.freedAt.set(state.freedAt);
    this.freeStart = 0;
  }

  private fullError(): TandemError {
    const resting = this.freeCount ? ` (${this.freeCount} of them are free from the next tick)` : '';
    return new TandemError(
      'world-full',
      `The world is full: all ${this.capacity} entity ids are taken${resting}. ` +
        'Despawn what the game no longer needs, or raise `capacity` in defineGame().',
    );
  }
}
