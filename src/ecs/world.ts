import { describe, usageError } from '../errors';
import type { EventType, PayloadArgument } from '../frame/event-type';
import { Random, type Seed } from '../math/random';
import { becomeWorld } from './bitecs';
import { Clock } from './clock';
import type { AnyComponent, Component } from './component';
import type { Entity, EntityRef } from './entity';
import type { EventMark } from './event-queues';
import type { ExternalState } from './external-state';
import type { Hook } from './hooks';
import { Inboxes } from './inboxes';
import { Lifecycle, type SpawnPart } from './lifecycle';
import { copyData } from './plain-data';
import type { QueryTerm } from './query-terms';
import type { Resource } from './resource';
import type { Columns, Definition, Inputs, Schema, Values } from './schema';
import { Storage } from './storage';
import type { ComponentView, EditListener, EntityView, HierarchyView, TableView } from './views';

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
    becomeWorld(this);
    this.random = new Random(options.seed);
    this.storage = new Storage(options.capacity, this, options.declaredBefore);
    this.lifecycle = new Lifecycle(this, options);
    this.inboxes = new Inboxes(this, this.storage.events);
  }

  get entityCount(): number {
    return this.storage.entities.count;
  }

  /** The most entities that can exist at once. Every column of numbers has one more row than this. */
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
    this.storage.noteEdit(entity, component);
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

  /** The object behind an `externalState`, to read or change. Ask for it again in each tick, since a restore may replace it. */
  state<T, S extends Schema>(definition: ExternalState<T, S>): T {
    return this.storage.resource(definition).external!.get(true) as T;
  }

  /** The same, for code that only reads it. The next snapshot then need not save it again. */
  peekState<T, S extends Schema>(definition: ExternalState<T, S>): T {
    return this.storage.resource(definition).external!.get(false) as T;
  }

  /** @internal Frees the external state of a world that is no longer needed. */
  dispose(): void {
    for (const store of this.storage.resources) store.external?.free();
  }

  /** Every system sees a copy of the payload once, through `events`. */
  emit<Payload>(type: EventType<Payload>, ...[payload]: PayloadArgument<NoInfer<Payload>>): void {
    const name = eventName(type);
    this.storage.events.emit(name, copyData(payload, name));
  }

  /** Like `emit`, but without copying the payload, for thousands a tick. It must be plain data that nothing else holds. */
  emitUncopied<Payload>(type: EventType<Payload>, payload: NoInfer<Payload>): void {
    this.storage.events.emit(type.name, payload);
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

  // The rest is for plugins; see the manual's page on extending the engine.

  /** Which entities exist, as arrays. */
  get entities(): EntityView {
    return this.storage.entities;
  }

  /** Their parents, as arrays. */
  get hierarchy(): HierarchyView {
    return this.storage.hierarchy;
  }

  /** The tables of the components that this world has met, in an order that depends on history. */
  get tables(): readonly ComponentView[] {
    return this.storage.components;
  }

  /** Rises with every restore, load and seek. Whatever `local` holds about the state is stale then. */
  get restores(): number {
    return this.storage.restores;
  }

  /** A component's or a resource's table. */
  table(component: AnyComponent): ComponentView;
  table(definition: Definition): TableView;
  table(definition: Definition): TableView {
    return this.storage.table(definition);
  }

  /** The component or resource whose `id` was kept in the state, if the game still declares it. */
  findDefinition(kind: Definition['kind'], id: string): Definition | undefined {
    return this.storage.resolve(kind, id);
  }

  /** Adds a listener for good. Call it in a plugin's `setup`, or as an extractor is made. */
  onEdit(listener: EditListener): void {
    this.storage.editListeners.push(listener);
  }

  /** Tells those listeners of a write to a component's columns. */
  noteEdit(entity: Entity, component: AnyComponent): void {
    this.storage.noteEdit(entity, component);
  }

  /** Throws "Cannot `action` entity 7: it was despawned…" unless the entity is alive. */
  expectAlive(entity: Entity, action: string): void {
    this.lifecycle.expectAlive(entity, action);
  }

  /** Throws, as `get` would, unless the entity has the component. */
  expectHas(entity: Entity, component: AnyComponent): void {
    this.lifecycle.storeWith(entity, component);
  }

  /** Runs code that errors and warnings should call by another name. With '', its use of the clock is not warned of. */
  runAs<T>(name: string, work: () => T): T {
    const { running } = this.storage;
    this.storage.running = name;
    const result = work();
    // After a throw the name stays, for the report.
    this.storage.running = running;
    return result;
  }

  /** The present place among the events, for a condition's `scope`. */
  markEvents(): EventMark {
    return this.storage.events.mark();
  }

  /** Like `events`, without those from before a mark that is at most one lap of the schedule old. */
  eventsSince<Payload>(type: EventType<Payload>, mark: EventMark): readonly Payload[] {
    return this.storage.events.read(eventName(type), mark) as readonly Payload[];
  }

  /** For `reconcile`: moves entities, as listed, to just after another in the spawn order. */
  reorder(entities: readonly Entity[], after: Entity): void {
    this.storage.entities.reorder(entities, after);
  }
}

/** An event type's name, or an error that says what was given instead. */
export function eventName(type: { readonly name: string }): string {
  if (typeof type === 'function' && process.env.NODE_ENV !== 'production') {
    throw usageError(
      "Expected an event type, but got a function. Give what event('Name') returned, and read world.events() in a system.",
    );
  }
  if (typeof type?.name === 'string') return type.name;
  throw usageError(`Expected an event type, but got ${describe(type)}. Give what event('Name') returned.`);
}
