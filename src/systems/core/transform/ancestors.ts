import type { AnyComponent } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { DEFAULT_LAYER, Floating, Layer, Visibility, layerIndex } from './appearance';
import type { World } from '../world';

/** The entity itself, or else its nearest ancestor, that has the component. */
export function nearest(world: World, entity: Entity | null, component: AnyComponent): Entity | null {
  while (entity && !world.has(entity, component)) entity = world.parent(entity);
  return entity;
}

/** The same, but the one nearest to the root, or to a `Floating` entity on the way there. */
export function outermost(world: World, entity: Entity, component: AnyComponent): Entity | null {
  let found = null;
  for (let member: Entity | null = entity; member; member = world.parent(member)) {
    if (world.has(member, component)) found = member;
    if (world.has(member, Floating)) break;
  }
  return found;
}

/** Whether the entity is that one, or one of its descendants. */
export function isWithin(world: World, entity: Entity | null, ancestor: Entity | null): boolean {
  while (entity && entity !== ancestor) entity = world.parent(entity);
  return entity !== null;
}

/** Whether no `Visibility` at or above the entity hides it. */
export function isShown(world: World, entity: Entity): boolean {
  const { visible, opacity } = world.columns(Visibility);
  for (let member: Entity | null = entity; member; member = world.parent(member)) {
    if (world.has(member, Visibility) && !(visible[member] && opacity[member] > 0)) return false;
  }
  return true;
}

/** The index of the layer that an entity is drawn on. */
export function layerOf(world: World, entity: Entity): number {
  const placed = nearest(world, entity, Layer);
  return placed ? world.columns(Layer).name[placed] : layerIndex(world.layers, DEFAULT_LAYER);
}
