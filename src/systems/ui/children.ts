import type { Entity } from '../../ecs/entity';
import { Visibility } from '../transform/appearance';
import type { World } from '../world';
import { Anchor, Box } from './boxes';

const NONE: readonly Entity[] = [];

/** Lists boxes' children. Layout asks in every tick, so each box's arrays are used again. */
class ChildLists {
  private readonly all = new Map<Entity, Entity[]>();
  private readonly stacked = new Map<Entity, Entity[]>();
  private readonly found: Entity[] = [];
  private readonly bySpawnOrder: (a: Entity, b: Entity) => number;

  constructor(private readonly world: World) {
    const { spawnOrder } = world.storage.entities;
    this.bySpawnOrder = (a, b) => spawnOrder[a] - spawnOrder[b];
  }

  list(parent: Entity, stackedOnly: boolean): readonly Entity[] {
    const { world, found } = this;
    const lists = stackedOnly ? this.stacked : this.all;
    let list = lists.get(parent);
    let length = 0;
    let isSorted = true;
    // The hierarchy gives the last attached first.
    for (let i = world.storage.hierarchy.appendChildren(parent, found, 0) - 1; i >= 0; i--) {
      const child = found[i];
      if (!world.has(child, Box) || isHidden(world, child) || (stackedOnly && world.has(child, Anchor)))
        continue;
      if (!list) lists.set(parent, (list = []));
      if (length && this.bySpawnOrder(list[length - 1], child) > 0) isSorted = false;
      list[length++] = child;
    }
    if (!list) return NONE;
    list.length = length;
    return isSorted ? list : list.sort(this.bySpawnOrder);
  }

  forget(box: Entity): void {
    this.all.delete(box);
    this.stacked.delete(box);
  }
}

/** For `world.local`. */
export const childLists = (world: World): ChildLists => new ChildLists(world);

function isHidden(world: World, entity: Entity): boolean {
  return world.has(entity, Visibility) && !world.columns(Visibility).visible[entity];
}

/** The children that layout places, in spawn order. */
export function boxesIn(world: World, parent: Entity): readonly Entity[] {
  return world.local(childLists).list(parent, false);
}

/** Those of them that are stacked rather than anchored. */
export function flowIn(world: World, parent: Entity): readonly Entity[] {
  return world.local(childLists).list(parent, true);
}
