import { addComponent, removeComponent } from 'bitecs';
import { membershipOf } from './bitecs';
import type { AnyComponent } from './component';
import type { Entity } from './entity';
import type { FieldContext } from './fields';
import type { RecentChanges } from './recent-changes';
import { Rows } from './rows';
import { Table } from './table';

/** Ids are counted in blocks of 2^BLOCK_BITS, so that a query can pass over those without a member. */
export const BLOCK_BITS = 6;

/** A component in one world: its columns, and who has it according to bitECS. */
export class ComponentStore extends Table<AnyComponent> {
  count = 0;
  /** Rises whenever an entity gains or loses the component. */
  version = 0;
  readonly blockCounts: Uint8Array;
  /** bitECS's own membership words, by entity, and this component's bit in them. */
  readonly masks: number[];
  readonly bit: number;
  private readonly leavers: Entity[] = [];
  private cachedRows: Rows | undefined;

  constructor(
    definition: AnyComponent,
    capacity: number,
    private readonly world: FieldContext,
    private readonly changes: RecentChanges,
  ) {
    super(definition, capacity + 1, world);
    ({ masks: this.masks, bit: this.bit } = membershipOf(world, definition));
    this.blockCounts = new Uint8Array((capacity >> BLOCK_BITS) + 1);
  }

  has(entity: number): boolean {
    return entity < this.masks.length && (this.masks[entity] & this.bit) !== 0;
  }

  /** Gives a row its starting values, or leaves it blank if one of them is refused. */
  fill(entity: Entity, values: object | undefined): void {
    try {
      this.reset(entity);
      if (values !== undefined) this.write(entity, values);
    } catch (error) {
      this.blank(entity);
      throw error;
    }
  }

  add(entity: Entity): void {
    // A write far past its end would turn the array into a slow dictionary.
    while (this.masks.length <= entity) this.masks.push(0);
    if (entity > this.reached) this.reach(entity);
    addComponent(this.world, entity, this.definition);
    this.tally(entity, 1);
  }

  remove(entity: Entity): void {
    removeComponent(this.world, entity, this.definition);
    this.forget(entity);
  }

  /** For an entity that bitECS is about to remove with all its components. */
  forget(entity: Entity): void {
    this.tally(entity, -1);
    this.leavers.push(entity);
  }

  /** Values stay readable for the rest of the tick that removed them; no snapshot holds them after that. */
  blankLeavers(): void {
    if (!this.leavers.length) return;
    for (const entity of this.leavers) if (!this.has(entity)) this.blank(entity);
    this.leavers.length = 0;
  }

  /** Its members. The object is shared until they change. */
  get rows(): Rows {
    if (this.cachedRows) return this.cachedRows;
    const members = new Uint32Array(this.count);
    for (let entity = 1, found = 0; found < members.length; entity++) {
      if (!this.blockCounts[entity >> BLOCK_BITS]) entity |= (1 << BLOCK_BITS) - 1;
      else if (this.has(entity)) members[found++] = entity;
    }
    return (this.cachedRows = new Rows(members));
  }

  /** Ascending ids, not to be changed. */
  members(): Uint32Array {
    return this.rows.ids;
  }

  private tally(entity: Entity, change: number): void {
    this.blockCounts[entity >> BLOCK_BITS] += change;
    this.count += change;
    this.version++;
    this.cachedRows = undefined;
    this.changes.note(entity);
  }
}
