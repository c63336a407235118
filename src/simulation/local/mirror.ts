import type { AnyComponent } from '../../ecs/component';
import type { ComponentStore } from '../../ecs/component-store';
import { type Entity, NO_ENTITY } from '../../ecs/entity';
import { Rows, forEachMissing } from '../../ecs/rows';
import { partitionPoint } from '../../math/search';
import type { World } from '../../systems/core/world';

const NONE = new Rows(new Uint32Array(0));
/** Updates for which an edit is remembered: more than a rollback can undo. */
const EDIT_MEMORY = 256;

/** One component in both worlds. */
interface Pair {
  readonly from: ComponentStore;
  readonly to: ComponentStore;
  /** The entities that have it from the shared world. */
  rows: Rows;
  writes: number;
}

/** Keeps a copy of the shared entities in the local world. Nested data is the shared world's own, not a copy. */
export class Mirror {
  private readonly pairs = new Map<string, Pair>();
  private entities = NONE;
  private hierarchyVersion = -1;
  private restores = -1;
  /** Entities from this place in the spawn order on may be others than they were, under the same ids. */
  private doubtfulFrom = Infinity;
  /** By entity, the update before which the shared world last edited it. */
  private readonly edits = new Map<Entity, number>();
  private updates = 0;

  constructor(
    private readonly shared: World,
    private readonly local: World,
  ) {
    shared.onEdit((entity) => local.storage.editListeners.length && this.edits.set(entity, this.updates));
  }

  /** The entities whose component came from the shared world. */
  rowsOf(component: AnyComponent): Rows {
    return this.pairs.get(component.id)?.rows ?? NONE;
  }

  holds(entity: Entity, component: AnyComponent): boolean {
    const { ids } = this.rowsOf(component);
    return ids[partitionPoint(ids, (id) => id < entity)] === entity;
  }

  /** Has the next update make anew all that was spawned from this place in the spawn order on. */
  doubt(spawnOrder: number): void {
    this.doubtfulFrom = Math.min(this.doubtfulFrom, spawnOrder);
  }

  /**
   * Returns the entities that are new. Removal hooks run while the old values can be read, and the others once all new
   * ones are in place.
   */
  update(): Entity[] {
    const { shared, local } = this;
    const wasRestored = shared.restores !== this.restores;
    this.restores = shared.restores;
    for (const from of shared.storage.components) {
      if (!from.count || this.pairs.has(from.definition.id)) continue;
      const to = local.storage.component(from.definition);
      this.pairs.set(from.definition.id, { from, to, rows: NONE, writes: -1 });
    }
    const hasChanged = wasRestored || this.entities !== shared.storage.entities.rows;
    const kept = hasChanged ? this.removeEntities() : undefined;
    for (const pair of this.pairs.values()) this.removeComponents(pair);
    const arrived = kept ? this.addEntities(kept) : [];
    if (kept || shared.hierarchy.version !== this.hierarchyVersion) this.linkParents();

    const added = new Map<Entity, AnyComponent[]>();
    for (const pair of this.pairs.values()) {
      this.addComponents(pair, added, !!kept);
      copyValues(pair, wasRestored);
    }
    this.passOnEdits(wasRestored);
    for (const [entity, components] of added) local.lifecycle.announce(entity, components);
    return arrived;
  }

  /** Returns the ids of those that stay. */
  private removeEntities(): Uint32Array {
    const { shared, local } = this;
    const { spawnOrder } = local.entities;
    const stays = (id: number): boolean =>
      shared.isAlive(id as Entity) &&
      spawnOrder[id] === shared.entities.spawnOrder[id] &&
      spawnOrder[id] < this.doubtfulFrom &&
      local.storage.entities.ref(id as Entity) === shared.storage.entities.ref(id as Entity);
    const kept = this.entities.ids.filter(stays);
    let isReused = false;
    forEachMissing(this.entities.ids, kept, (entity) => {
      // Its local children go with it, and the shared world decides about the others.
      for (const child of local.children(entity))
        if (child <= shared.capacity) local.storage.hierarchy.link(child, NO_ENTITY);
      local.lifecycle.despawn(entity);
      isReused ||= shared.isAlive(entity);
    });
    // Otherwise a field that names the old entity would name the new one.
    if (isReused) local.storage.cleanUp();
    this.doubtfulFrom = Infinity;
    return kept;
  }

  private removeComponents({ from, to, rows }: Pair): void {
    if (rows === from.rows) return;
    forEachMissing(
      rows.ids,
      from.rows.ids,
      (entity) => to.has(entity) && this.local.lifecycle.detach(entity, to),
    );
  }

  private addEntities(kept: Uint32Array): Entity[] {
    const arrived: Entity[] = [];
    const { shared, local } = this;
    this.entities = shared.storage.entities.rows;
    forEachMissing(this.entities.ids, kept, (entity) => {
      local.storage.entities.adopt(entity, shared.storage.entities);
      arrived.push(entity);
    });
    return arrived;
  }

  private linkParents(): void {
    const { parent, version } = this.shared.hierarchy;
    const { ids } = this.entities;
    for (let i = 0; i < ids.length; i++) this.local.storage.hierarchy.link(ids[i], parent[ids[i]]);
    this.hierarchyVersion = version;
  }

  private addComponents(pair: Pair, added: Map<Entity, AnyComponent[]>, hasNewEntities: boolean): void {
    const { from, to } = pair;
    if (pair.rows === from.rows && !hasNewEntities) return;
    const { ids } = (pair.rows = from.rows);
    const isWatched = this.local.lifecycle.watchesAdding(from.definition);
    for (let i = 0; i < ids.length; i++) {
      const entity = ids[i] as Entity;
      if (to.has(entity)) continue;
      to.add(entity);
      this.local.storage.noteEdit(entity, to.definition);
      if (isWatched) added.set(entity, [...(added.get(entity) ?? []), to.definition]);
    }
  }

  /** A restore undoes edits without a word, so the recent ones are then told again. */
  private passOnEdits(wasRestored: boolean): void {
    for (const [entity, update] of this.edits) {
      if (wasRestored || update === this.updates) this.local.storage.noteEdit(entity);
      if (update < this.updates - EDIT_MEMORY) this.edits.delete(entity);
    }
    this.updates++;
  }
}

function copyValues(pair: Pair, wasRestored: boolean): void {
  const { from, to, rows } = pair;
  for (let i = 0; i < from.columns.length; i++) rows.transfer(from.columns[i], to.columns[i]);
  to.isExposed ||= from.isExposed;
  if (wasRestored || pair.writes !== from.writes) to.writes++;
  pair.writes = from.writes;
}
