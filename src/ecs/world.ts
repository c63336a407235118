import { createWorld } from 'bitecs';
import { describe, usageError } from '../errors';
import type { EventType, PayloadArgument } from '../frame/event-type';
import { Random, type Seed } from '../math/random';
import { Clock } from './clock';
import type { AnyComponent, Component } from './component';
import { deriveComponentLists } from './component-lists';
import type { Entity, EntityRef } from './entity';
import type { Hook } from './hooks';
import { Inboxes } from './inboxes';
import { Lifecycle, type SpawnPart } from './lifecycle';
import { copyData } from './plain-data';
import type { QueryTerm } from './query-terms';
import type { Resource } from './resource';
import type { Columns, Inputs, Schema, Values } from './schema';
import { Storage } from './storage';

export interface WorldOptions {
  readonly capacity: number;
  readonly tickRate: number;
  readonly seed: Seed;
  readonly hooks: readonly Hook<never>[];
  /** The names of the game's plugins. */
  readonly plugins: readonly string[];
  /** How many components and resources had been declared when the game was. */
  readonly declaredBefore?: number;
}

/** Entities, components, resources and events. It is a bitECS world, whose read functions accept it. */
export class EcsWorld extends Clock {
  readonly random: Random;
  /** @internal */
  readonly storage: Storage;
  /** @internal */
  readonly lifecycle: Lifecycle;
  /** @internal */
  readonly inboxes: Inboxes;
  private readonly locals = new WeakMap<object, unknown>();

  /** @internal */
  constructor(options: WorldOptions) {
    super(options.tickRate);
    deriveComponentLists(createWorld(this));
    this.random = new Random(options.seed);
    this.storage = new Storage(options.capacity, this, options.declaredBefore);
    this.lifecycle = new Lifecycle(this, options);
    this.inboxes = new Inboxes(this, this.storage.events);
  }

  get entityCount(): number {
    return this.storage.entities.count;
  }

  /** The most entities that can exist at once. Every column has one more row than this. */
  get capacity(): number {
    return this.storage.entities.capacity;
  }

  /** Makes an entity. Fields that are left out take their defaults. */
  spawn(...parts: SpawnPart[]): Entity {
    return this.lifecycle.spawn(parts);
  }

  /** Removes an entity and its descendants. Does nothing if it is already gone. */
  despawn(entity: Entity): void {
    this.lifecycle.despawn(entity);
  }

  /** Whether an entity has this id now. */
  isAlive(entity: Entity): boolean {
    return this.storage.entities.alive[entity] === 1;
  }

  /** Adds components. One that the entity already has takes the given values and keeps the rest. */
  add(entity: Entity, ...parts: SpawnPart[]): void {
    this.lifecycle.add(entity, parts);
  }

  /** Removes those of the components that the entity has. */
  remove(entity: Entity, ...components: AnyComponent[]): void {
    for (const component of components) this.lifecycle.remove(entity, component);
  }

  /** Whether the entity has the component. */
  has(entity: Entity, component: AnyComponent): boolean {
    return this.storage.component(component).has(entity);
  }

  /** A read-only copy of a component's values. Nested data is not copied, and may be changed in place. */
  get<S extends Schema>(entity: Entity, component: Component<S>): Readonly<Values<S>> {
    return Object.freeze(this.lifecycle.storeWith(entity, component).read(entity)) as Values<S>;
  }

  /** Checks and writes the given fields of a component that the entity has. */
  set<S extends Schema>(entity: Entity, component: Component<S>, values: NoInfer<Inputs<S>>): void {
    this.lifecycle.storeWith(entity, component).write(entity, values);
    this.storage.onEdit?.(entity, component);
  }

  /** A component's arrays, indexed by entity, for loops over many entities. Writes to them are not checked. */
  columns<S extends Schema>(component: Component<S>): Columns<S> {
    return this.storage.component(component).named as Columns<S>;
  }

  /**
   * The entities that match every term, by ascending id. Spawning and despawning leave the array as it is.
   * A system must not keep it past its own run.
   */
  query(...terms: QueryTerm[]): readonly Entity[] {
    return this.storage.queries.find(terms);
  }

  /** The one entity that matches; none or several is an error. */
  single(...terms: QueryTerm[]): Entity {
    const matches = this.storage.queries.find(terms);
    if (matches.length === 1) return matches[0];
    const names = terms.map(({ signature }) => signature.replace(/#\w+/g, '')).join(', ');
    throw usageError(
      `world.single(${names}) found ${matches.length} entities instead of one. ` +
        'Use world.query() where the number can vary.',
    );
  }

  /** The entity's parent, or null. */
  parent(entity: Entity): Entity | null {
    return (this.storage.hierarchy.parent[entity] as Entity) || null;
  }

  /** In spawn order. */
  children(entity: Entity): Entity[] {
    return this.storage.hierarchy.children(entity);
  }

  /** The entity's `Transform` keeps its values, which now count from the new parent. */
  setParent(entity: Entity, parent: Entity | null): void {
    this.lifecycle.setParent(entity, parent);
  }

  /** A reference to keep in nested data or send to the page. An `entity()` field needs none. */
  ref(entity: Entity): EntityRef {
    this.lifecycle.expectAlive(entity, 'make a reference to');
    return this.storage.entities.ref(entity);
  }

  /** The entity that a reference was made from, or null once it is gone. */
  deref(ref: EntityRef | null): Entity | null {
    return ref === null ? null : this.storage.entities.deref(ref);
  }

  /** This world's instance of a resource, to read and write in place. */
  resource<S extends Schema>(resource: Resource<S>): Values<S> {
    return this.storage.resource(resource).value as Values<S>;
  }

  /** Every system sees a copy of the payload once, through `events`. */
  emit<Payload>(type: EventType<Payload>, ...[payload]: PayloadArgument<NoInfer<Payload>>): void {
    const name = eventName(type);
    this.storage.events.emit(name, copyData(payload, name));
  }

  /** The events and page messages since this system's last turn; in a test, the last tick's. */
  events<Payload>(type: EventType<Payload>): readonly Payload[] {
    return this.inboxes.read(eventName(type)) as readonly Payload[];
  }

  /**
   * What `create` returned for this world the first time. For scratch arrays and caches only: snapshots
   * leave it out, so the game must behave the same without its contents.
   */
  local<T>(create: (world: this) => T): T {
    if (!this.locals.has(create)) this.locals.set(create, create(this));
    return this.locals.get(create) as T;
  }
}

export function eventName(type: { readonly name: string }): string {
  if (process.env.NODE_ENV !== 'production' && typeof type === 'function') {
    throw usageError(
      "Expected an event type, but got a function. Give what event('Name') returned, and read world.events() in a system.",
    );
  }
  if (typeof type?.name === 'string') return type.name;
  throw usageError(`Expected an event type, but got ${describe(type)}. Give what event('Name') returned.`);
}
