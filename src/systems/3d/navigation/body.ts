import type { Entity } from '../../../ecs/entity';
import type { World } from '../../core/world';
import { Character3D } from '../physics/components';
import { Walker } from '../queries/walker';

/** The component that walks an entity by its `vx` and `vz`, if it has one. It is typed as a `Walker`, for those two. */
export function bodyOf(world: World, entity: Entity): typeof Walker | undefined {
  if (world.has(entity, Character3D)) return Character3D as unknown as typeof Walker;
  return world.has(entity, Walker) ? Walker : undefined;
}
