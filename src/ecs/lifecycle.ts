import { describe, usageError } from '../errors';
import type { AnyComponent, ComponentInit } from './component';
import type { ComponentStore } from './component-store';
import { type Entity, NO_ENTITY } from './entity';
import { Child, type ParentInit } from './hierarchy';
import { type Hook, HookRunner } from './hooks';
import type { Storage } from './storage';

/** A component with values, a bare component for its defaults, or `childOf(parent)`. */
export type SpawnPart = ComponentInit | AnyComponent | ParentInit;

interface Host {
  readonly tick: number;
  readonly storage: Storage;
  has(entity: Entity, component: AnyComponent): boolean;
}

/** Brings entities and components into a world and out of it, with their hooks. */
export class Lifecycle {
  private readonly storage: Storage;
  private readonly hooks: HookRunner<Host>;
  private readonly plugins: readonly string[];
  /** Marks entities whose removal hooks are running, so that a hook cannot start them again. */
  private readonly dying: Uint8Array;
  /** Newly added components that have hooks, which wait until all of one call's parts are in place. */
  private awaitingHooks: AnyComponent[] | undefined;

  constructor(
    private readonly world: Host,
    options: { readonly hooks: readonly Hook<never>[]; readonly plugins: readonly string[] },
  ) {
    this.storage = world.storage;
    this.hooks = new HookRunner(options.hooks as readonly Hook<Host>[], world);
    this.plugins = options.plugins;
    this.dying = new Uint8Array(this.storage.entities.capacity + 1);
  }

  spawn(parts: readonly SpawnPart[]): Entity {
    const entity = this.storage.entities.allocate(this.world.tick);
    try {
      this.attachAll(entity, parts);
    } catch (error) {
      this.release(entity);
      throw error;
    }
    this.runAddedHooks(entity);
    return entity;
  }

  add(entity: Entity, parts: readonly SpawnPart[]): void {
    this.expectAlive(entity, 'add a component to');
    // What a dying entity gained could miss its removal hooks.
    if (this.dying[entity]) return;
    // A refused call changes nothing, and the first part checks itself before it writes.
    for (let i = 1; i < parts.length; i++) this.check(entity, parts[i]);
    try {
      this.attachAll(entity, parts);
    } finally {
      this.runAddedHooks(entity);
    }
  }

  remove(entity: Entity, component: AnyComponent): void {
    const store = this.storage.component(component);
    if (!store.has(entity)) return;
    if (component.id === Child.id) return this.setParent(entity, null);
    this.detach(entity, store);
  }

  despawn(entity: Entity): void {
    const { entities, hierarchy } = this.storage;
    if (!entities.alive[entity] || this.dying[entity]) return;
    if (!hierarchy.hasChildren(entity)) {
      this.dying[entity] = 1;
      this.hooks.run('removed', entity);
      return this.release(entity);
    }
    const family = hierarchy.family(entity).filter((member) => !this.dying[member]);
    for (const member of family) this.dying[member] = 1;
    for (const member of family) this.hooks.run('removed', member);
    for (const member of family) this.release(member);
  }

  setParent(entity: Entity, parent: Entity | null): void {
    this.expectAlive(entity, 'set the parent of');
    if (parent !== null) return this.add(entity, [{ parent }]);
    const store = this.storage.component(Child);
    if (store.has(entity)) this.detach(entity, store);
    this.storage.hierarchy.link(entity, NO_ENTITY);
  }

  watchesAdding(component: AnyComponent): boolean {
    return this.hooks.watches('added', component);
  }

  /** Runs the hooks of components that were put in place by other means. */
  announce(entity: Entity, components: readonly AnyComponent[]): void {
    this.hooks.run('added', entity, components);
  }

  /** Forgets despawns that a throwing hook left half done. */
  reset(): void {
    this.dying.fill(0);
  }

  storeWith(entity: Entity, component: AnyComponent): ComponentStore {
    const store = this.storage.component(component);
    if (store.has(entity)) return store;
    this.expectAlive(entity, `use the ${component.name} of`);
    throw usageError(
      `Entity ${entity} has no ${component.name}. Check with world.has(), or give it one with world.add().`,
    );
  }

  expectAlive(entity: Entity, action: string): void {
    if (this.storage.entities.alive[entity]) return;
    throw usageError(
      `Cannot ${action} entity ${describe(entity)}: it was despawned, or never existed. Check world.isAlive() first.`,
    );
  }

  private check(entity: Entity, part: SpawnPart): void {
    if (isParent(part)) return this.checkParent(entity, part.parent);
    const { component, values } =
      typeof part === 'function' ? { component: part, values: undefined } : expectInit(part);
    this.checkPlugin(component);
    if (values !== undefined) this.storage.component(component).stage(values);
  }

  private checkPlugin({ name, options: { plugin } }: AnyComponent): void {
    if (process.env.NODE_ENV === 'production' || !plugin || this.plugins.includes(plugin)) return;
    throw usageError(
      `${name} does nothing without its plugin. Add \`plugins: [${plugin}()]\` to defineGame().`,
    );
  }

  private attachAll(entity: Entity, parts: readonly SpawnPart[]): void {
    this.awaitingHooks = undefined;
    for (const part of parts) {
      if (typeof part === 'function') this.attach(entity, part);
      else if (isParent(part)) this.adopt(entity, part.parent);
      else this.attach(entity, expectInit(part).component, expectInit(part).values);
    }
  }

  private attach(entity: Entity, component: AnyComponent, values?: object): void {
    const store = this.storage.component(component);
    const isNew = !store.has(entity);
    const { with: companions } = component.options;
    if (isNew) this.checkPlugin(component);
    this.storage.noteEdit(entity, component);
    if (!isNew) return values === undefined ? undefined : store.write(entity, values);
    if (component === Child && !this.storage.hierarchy.parent[entity]) {
      throw usageError('Child cannot be added by itself. Use childOf(parent) or world.setParent().');
    }
    store.fill(entity, values);
    store.add(entity);
    if (this.hooks.watches('added', component)) (this.awaitingHooks ??= []).push(component);
    if (companions) for (const companion of companions) this.attach(entity, companion);
  }

  private checkParent(entity: Entity, parent: Entity): void {
    this.expectAlive(parent, 'give a child to');
    if (this.dying[parent]) {
      throw usageError(
        `Cannot give a child to entity ${parent} while it is being despawned. Spawn it on its own.`,
      );
    }
    this.storage.hierarchy.refuseCycle(entity, parent);
  }

  private adopt(entity: Entity, parent: Entity): void {
    this.checkParent(entity, parent);
    this.storage.hierarchy.link(entity, parent);
    this.attach(entity, Child);
  }

  private runAddedHooks(entity: Entity): void {
    const added = this.awaitingHooks;
    this.awaitingHooks = undefined;
    if (added) this.hooks.run('added', entity, added);
  }

  detach(entity: Entity, store: ComponentStore): void {
    // A dying entity's components all leave together, each after its one hook call.
    if (this.dying[entity]) return;
    if (!this.hooks.announceRemoval(entity, store.definition)) return;
    if (store.has(entity)) store.remove(entity);
    this.storage.noteEdit(entity, store.definition);
  }

  private release(entity: Entity): void {
    const { storage } = this;
    storage.noteEdit(entity);
    for (const store of storage.components) if (store.has(entity)) store.forget(entity);
    storage.hierarchy.link(entity, NO_ENTITY);
    storage.entities.release(entity, this.world.tick);
    this.dying[entity] = 0;
  }
}

function isParent(part: SpawnPart): part is ParentInit {
  return typeof part === 'object' && part !== null && 'parent' in part;
}

function expectInit(part: SpawnPart): ComponentInit {
  if (typeof part === 'object' && part !== null && 'component' in part) return part;
  throw usageError(
    `Cannot add ${describe(part)} to an entity. Give components, as in spawn(Transform({ x: 1 }), ...more).`,
  );
}
