import { describe, usageError } from '../errors';
import type { AnyComponent } from './component';
import { ComponentStore } from './component-store';
import { type Entity, NO_ENTITY } from './entity';
import { EntityTable } from './entity-table';
import { EventQueues } from './event-queues';
import { type ExternalState, ExternalStore } from './external-state';
import type { FieldContext } from './fields';
import { Hierarchy } from './hierarchy';
import { Queries } from './queries';
import { RecentChanges } from './recent-changes';
import { ResourceStore } from './resource-store';
import { ONLY_ROW } from './rows';
import { BUILT_IN, type Definition, definitions } from './schema';
import type { Table } from './table';
import type { EditListener } from './views';

/** Everything that one world holds. Stores are made on first use, which is not itself state. */
export class Storage {
  readonly entities: EntityTable;
  readonly hierarchy: Hierarchy;
  readonly queries: Queries;
  readonly events = new EventQueues();
  readonly components: ComponentStore[] = [];
  readonly resources: ResourceStore[] = [];
  /** Rises with every restore, after which anything derived from the state is stale. */
  restores = 0;
  /** The name of the system that is running, or that ran last. */
  running = '';
  readonly editListeners: EditListener[] = [];
  /** For development checks: hears the name of each system that has run. */
  afterRun?: (system: string) => void;
  private readonly changes = new RecentChanges();
  private readonly tables = new Map<Definition, Table>();

  constructor(
    private readonly capacity: number,
    private readonly world: FieldContext,
    /** How many definitions there were when the game was declared. */
    private readonly declaredBefore = definitions.length,
  ) {
    this.entities = new EntityTable(capacity, world, this.changes);
    this.hierarchy = new Hierarchy(this.entities.spawnOrder);
    this.queries = new Queries(this.entities, this.changes, (component) => this.component(component));
  }

  component(definition: AnyComponent): ComponentStore {
    const store = this.tables.get(definition) ?? this.bind(definition, 'component');
    return store as ComponentStore;
  }

  resource(definition: Definition): ResourceStore {
    return (this.tables.get(definition) ?? this.bind(definition, 'resource')) as ResourceStore;
  }

  table(definition: Definition): Table {
    return this.tables.get(definition) ?? this.bind(definition, definition.kind);
  }

  /** What the world already uses, or else what was declared last before the game was, or else after it. */
  findDefinition(kind: Definition['kind'], id: string): Definition | undefined {
    const matches = (definition: Definition): boolean => definition.kind === kind && definition.id === id;
    return (
      [...this.tables.keys()].find(matches) ??
      definitions.slice(0, this.declaredBefore).findLast(matches) ??
      definitions.findLast(matches)
    );
  }

  /** The game's own definition with this name, or else the engine's. */
  resolve(kind: Definition['kind'], name: string): Definition | undefined {
    return this.findDefinition(kind, name) ?? this.findDefinition(kind, BUILT_IN + name);
  }

  noteEdit(entity: Entity, component?: AnyComponent): void {
    for (let i = 0; i < this.editListeners.length; i++) this.editListeners[i](entity, component);
  }

  /** Has external state describe itself, before the state is read whole. */
  flush(): void {
    for (const store of this.resources) store.external?.flush();
  }

  /** Clears what removed entities left behind, so that no later read depends on it. */
  cleanUp(): void {
    for (const store of this.components) store.blankLeavers();
    // A system can write a dead id into a column at any time, not only in the tick of a despawn.
    if (this.entities.count === this.entities.highest) return;
    for (const store of this.components) if (store.count) this.clearReferences(store);
    for (const store of this.resources) this.clearReferences(store);
  }

  private clearReferences(store: ComponentStore | ResourceStore): void {
    const { fields, columns } = store;
    const { alive } = this.entities;
    for (let i = 0; i < fields.length; i++) {
      if (fields[i].type !== 'entity') continue;
      const column = columns[i] as Uint32Array;
      const { ids } = store instanceof ComponentStore ? store.rows : ONLY_ROW;
      for (let at = 0; at < ids.length; at++) if (!alive[column[ids[at]]]) column[ids[at]] = NO_ENTITY;
    }
  }

  private createResource(definition: Definition): ResourceStore {
    const store = new ResourceStore(definition, this.world);
    const { handlers } = definition as Partial<ExternalState<unknown>>;
    store.external =
      handlers && new ExternalStore(handlers, store, this.world, (other) => this.resource(other));
    return store;
  }

  private bind(definition: Definition, kind: Definition['kind']): Table {
    if (process.env.NODE_ENV !== 'production' && definition?.kind !== kind) {
      throw usageError(`Expected a ${kind}, but got ${describe(definition)}. Give what ${kind}() returned.`);
    }
    const siblings: Table[] = kind === 'component' ? this.components : this.resources;
    let table = siblings.find((sibling) => sibling.definition.id === definition.id);
    if (table && table.definition.signature !== definition.signature) {
      throw usageError(`Two different ${kind}s are named "${definition.name}". Rename one of them.`);
    }
    if (!table) {
      table =
        kind === 'component'
          ? new ComponentStore(definition as AnyComponent, this.capacity, this.world, this.changes)
          : this.createResource(definition);
      siblings.push(table);
    }
    this.tables.set(definition, table);
    return table;
  }
}
