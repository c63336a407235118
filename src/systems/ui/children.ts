import type { Entity } from '../../ecs/entity';
import { Visibility } from '../core/transform/appearance';
import type { World } from '../core/world';
import { Anchor, Box } from './boxes';

function isHidden(world: World, entity: Entity): boolean {
  return world.has(entity, Visibility) && !world.columns(Visibility).visible[entity];
}

/** The children that layout places, in spawn order. */
export function boxesIn(world: World, parent: Entity): Entity[] {
  return world.children(parent).filter((child) => world.has(child, Box) && !isHidden(world, child));
}

/** Those of them that are stacked rather than anchored. */
export function flowIn(world: World, parent: Entity): Entity[] {
  return boxesIn(world, parent).filter((child) => !world.has(child, Anchor));
}
