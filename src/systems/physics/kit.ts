import type { AnyComponent } from '../../ecs/component';
import { type Entity, type EntityRef, NO_ENTITY } from '../../ecs/entity';
import type { World } from '../core/world';
import { Transform } from '../core/transform/transform';
import type { LayerScheme } from './layer-scheme';

/** The declarations of the 2D physics or of the 3D one, for the code that serves both. */
export interface Kit {
  readonly RigidBody: AnyComponent;
  readonly BodyShape: AnyComponent;
  readonly Character: AnyComponent;
  readonly Joint: AnyComponent;
  readonly layers: LayerScheme;
  /** The bodies and shapes that were teleported since the last step. */
  jumps(world: World): EntityRef[];
}

/** Columns of numbers that both kinds of a component have. */
export function numbersOf<Key extends string>(
  world: World,
  component: AnyComponent,
): Record<Key, ArrayLike<number>> {
  return world.table(component).named as Record<Key, ArrayLike<number>>;
}

export function isBodyIn({ RigidBody, Character }: Kit, world: World, entity: Entity): boolean {
  return (world.has(entity, RigidBody) || world.has(entity, Character)) && world.has(entity, Transform);
}

/** The nearest body at or above an entity, or 0. */
export function bodyAboveIn(kit: Kit, world: World, entity: Entity): Entity {
  let member: Entity | null = entity;
  while (member && !isBodyIn(kit, world, member)) member = world.parent(member);
  return member ?? NO_ENTITY;
}

/** Keeps the bodies and scenery on and under a teleported entity from sweeping there, and from flinging what stands on them. */
export function noteJump(kit: Kit, world: World, entity: Entity): void {
  if (isBodyIn(kit, world, entity) || world.has(entity, kit.BodyShape))
    kit.jumps(world).push(world.ref(entity));
  for (const child of world.children(entity)) noteJump(kit, world, child);
}

export function takeJumps(kit: Kit, world: World): Set<Entity | null> {
  return new Set(
    kit
      .jumps(world)
      .splice(0)
      .map((ref) => world.deref(ref)),
  );
}
