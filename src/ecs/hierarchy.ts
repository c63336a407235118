import { usageError } from '../errors';
import { type Tag, tag } from './component';
import { type Entity, NO_ENTITY } from './entity';

/** Kept by the world on every entity that has a parent, for queries. */
export const Child: Tag = tag('tandem:Child', { traits: ['placing'] });

export interface ParentInit {
  readonly parent: Entity;
}

/** For `spawn`: makes the new entity a child. */
export function childOf(parent: Entity): ParentInit {
  return { parent };
}

/** A parent column, with sibling links derived from it. Far cheaper to change than bitECS relations. */
export class Hierarchy {
  readonly parent: Uint32Array;
  /** Rises whenever a parent changes. */
  version = 0;
  private readonly firstChild: Uint32Array;
  private readonly next: Uint32Array;
  private readonly previous: Uint32Array;

  constructor(private readonly spawnOrder: Float64Array) {
    this.parent = new Uint32Array(spawnOrder.length);
    this.firstChild = new Uint32Array(spawnOrder.length);
    this.next = new Uint32Array(spawnOrder.length);
    this.previous = new Uint32Array(spawnOrder.length);
  }

  hasChildren(entity: Entity): boolean {
    return this.firstChild[entity] !== NO_ENTITY;
  }

  /** In spawn order, whatever order they were attached in. */
  children(entity: Entity): Entity[] {
    const children: Entity[] = [];
    this.appendChildren(entity, children, 0);
    return children.sort((a, b) => this.spawnOrder[a] - this.spawnOrder[b]);
  }

  /** Writes the children from index `at` on, in an order that depends on history. Returns the next index. */
  appendChildren(entity: Entity, list: Entity[], at: number): number {
    for (let child = this.firstChild[entity]; child; child = this.next[child]) list[at++] = child as Entity;
    return at;
  }

  /** The entity and its descendants, parents first. */
  family(entity: Entity): Entity[] {
    const family = [entity];
    for (const member of family) {
      if (this.hasChildren(member)) for (const child of this.children(member)) family.push(child);
    }
    return family;
  }

  refuseCycle(entity: Entity, parent: Entity): void {
    if (entity !== parent && !this.hasChildren(entity)) return;
    for (let above: number = parent; above; above = this.parent[above]) {
      if (above !== entity) continue;
      throw usageError(
        `Entity ${parent} cannot be the parent of entity ${entity}, which would then be its own ancestor. ` +
          'Detach one of them first with world.setParent(entity, null).',
      );
    }
  }

  link(entity: number, parent: number): void {
    const { firstChild, next, previous } = this;
    const former = this.parent[entity];
    if (former === parent) return;
    if (former) {
      if (previous[entity]) next[previous[entity]] = next[entity];
      else firstChild[former] = next[entity];
      if (next[entity]) previous[next[entity]] = previous[entity];
    }
    if (parent) {
      next[entity] = firstChild[parent];
      previous[entity] = NO_ENTITY;
      if (next[entity]) previous[next[entity]] = entity;
      firstChild[parent] = entity;
    }
    this.parent[entity] = parent;
    this.version++;
  }
}
