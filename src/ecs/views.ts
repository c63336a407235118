// What a plugin may read of a world's storage, for loops over many entities. None of it may be written to.
import type { AnyComponent } from './component';
import type { Entity } from './entity';
import type { FieldColumn, Field } from './fields';
import type { Definition } from './schema';

/** Which entities exist. The arrays are indexed by entity. */
export interface EntityView {
  /** The highest id that was ever used. */
  readonly highest: number;
  readonly alive: Uint8Array;
  /** Rises with each spawn. It tells an entity from a later one with its id, and breaks ties in drawing. */
  readonly spawnOrder: Float64Array;
  /** How many entities were ever spawned. */
  readonly spawned: number;
  /** Rises whenever an entity comes or goes. */
  readonly version: number;
}

/** Which entity is whose child. */
export interface HierarchyView {
  /** By entity; 0 for none. */
  readonly parent: Uint32Array;
  /** Rises whenever a parent changes. */
  readonly version: number;
  /** Writes the children from index `at` on, in an order that depends on history. Returns the next index. */
  appendChildren(entity: Entity, list: Entity[], at: number): number;
  /** The entity and its descendants, parents first. */
  family(entity: Entity): Entity[];
}

/** The columns of a component, or the one row of a resource, for code that does not know its fields beforehand. */
export interface TableView<D extends Definition = Definition> {
  readonly definition: D;
  /** The fields' names, types and columns, in one order. */
  readonly keys: readonly string[];
  readonly fields: readonly Field[];
  readonly columns: readonly FieldColumn[];
  /** The columns by name, to write to. */
  readonly named: Record<string, FieldColumn>;
  /** Whether anyone has had `named`. Until then, values change only when `writes` rises. */
  readonly isExposed: boolean;
  readonly writes: number;
  /** Checks a value for a field, and returns what its column would store. */
  encode(index: number, value: unknown): unknown;
  /** Checks and writes values. */
  write(row: number, values: object): void;
}

/** A component's table, with who has it. */
export interface ComponentView extends TableView<AnyComponent> {
  readonly count: number;
  /** Rises whenever an entity gains or loses the component. */
  readonly version: number;
  /** Whether an entity has the component. */
  has(entity: number): boolean;
  /** Ascending ids. */
  members(): Uint32Array;
}

/** Hears of `set`, `add`, `remove`, `noteEdit` and, without a component, `despawn`. It must only look. */
export type EditListener = (entity: Entity, component?: AnyComponent) => void;
