import type { quat } from 'gl-matrix';
import { peekColumns } from '../../../ecs/borrow';
import type { ComponentInit } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import type { EcsWorld } from '../../../ecs/world';
import { PoseResolver } from './pose-resolver';
import { type Pose, Transform, createPose, readPose } from './transform';

/** Corrects a flat world pose for ancestors that are turned in space, and gives the whole rotation. */
export type SpatialCorrection = (entity: Entity, pose: Pose) => Readonly<quat>;

/** For `world.local`. The 3D plugin fills it, so that a flat game loads no code for quaternions. */
export function spatialSlot(): {
  correct?: SpatialCorrection;
  /** If an ancestor is turned in space, gives the entity its whole world rotation, and returns the angle to go with that. */
  inheritRotation?(entity: Entity): Pick<Pose, 'angle'> | undefined;
  /** The components with which an entity without a parent would face cameras as this one does. */
  facing?(entity: Entity): ComponentInit[];
} {
  return {};
}

const createResolver = (world: EcsWorld): PoseResolver => new PoseResolver(world);

/** An entity's pose in the world, as if nothing were turned in space. */
export function flatPose(world: EcsWorld, entity: Entity, out: Pose = createPose()): Pose {
  return world.local(createResolver).forget().resolve(entity, out);
}

/** An entity's pose in the world, through all its parents. Pass `out` to spare an allocation. */
export function worldPose(world: EcsWorld, entity: Entity, out: Pose = { ...createPose() }): Pose {
  world.expectHas(entity, Transform);
  if (!world.parent(entity)) return readPose(peekColumns(world, Transform), entity, out);
  flatPose(world, entity, out);
  world.local(spatialSlot).correct?.(entity, out);
  return out;
}
