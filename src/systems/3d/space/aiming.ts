import { quat, vec3 } from 'gl-matrix';
import { borrowColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import type { EcsWorld } from '../../../ecs/world';
import { describe, usageError } from '../../../errors';
import { type Quat, type Vec3, Y_AXIS, facing, fromAxisAngle } from '../../../math/rotation';
import { Transform } from '../../core/transform/transform';
import { Orientation } from './orientation';
import { createPlacement, localPlacement, worldPlacement } from './placement';

const placement = createPlacement();
const rotation: Quat = [0, 0, 0, 1];
const direction: Vec3 = [0, 0, 0];
const FORWARD: Readonly<Vec3> = [0, 0, -1];

/** Pass `out` to spare an allocation. */
export function worldPosition(world: EcsWorld, entity: Entity, out: Vec3 = [0, 0, 0]): Vec3 {
  return vec3.copy(out, worldPlacement(world, entity, placement).position) as Vec3;
}

/** The world direction of an entity's -z axis, along which cameras look and lights shine. */
export function forward(world: EcsWorld, entity: Entity, out: Vec3 = [0, 0, 0]): Vec3 {
  return vec3.transformQuat(out, FORWARD, worldPlacement(world, entity, placement).rotation) as Vec3;
}

/** Sets an entity's whole rotation from its parent, adding an `Orientation` if need be. */
export function setRotation(world: EcsWorld, entity: Entity, to: Readonly<Quat>): void {
  if (!world.has(entity, Orientation)) world.add(entity, Orientation);
  const { x, y, z, w } = borrowColumns(world, Orientation);
  x[entity] = to[0];
  y[entity] = to[1];
  z[entity] = to[2];
  w[entity] = to[3];
  borrowColumns(world, Transform).angle[entity] = 0;
}

/** Turns an entity so that it has this rotation in the world, whatever its parents do. */
export function setWorldRotation(world: EcsWorld, entity: Entity, to: Readonly<Quat>): void {
  quat.copy(rotation, to);
  const parent = world.parent(entity);
  if (parent) {
    // Undoes what `composePlacement` does to a child's rotation.
    const { rotation: parentRotation, scale } = worldPlacement(world, parent, placement);
    quat.multiply(rotation, quat.conjugate(parentRotation, parentRotation), rotation);
    for (let i = 0; i < 3; i++) if (scale[(i + 1) % 3] * scale[(i + 2) % 3] < 0) rotation[i] *= -1;
  }
  setRotation(world, entity, rotation);
}

/** Moves an entity to this place in the world, whatever its parents do. */
export function setWorldPosition(world: EcsWorld, entity: Entity, to: Readonly<Vec3>): void {
  vec3.copy(direction, to);
  const parent = world.parent(entity);
  if (parent) {
    const { position, rotation, scale } = worldPlacement(world, parent, placement);
    vec3.subtract(direction, direction, position);
    vec3.transformQuat(direction, direction, quat.conjugate(rotation, rotation));
    for (let i = 0; i < 3; i++) direction[i] = scale[i] ? direction[i] / scale[i] : 0;
  }
  const { x, y, z } = borrowColumns(world, Transform);
  x[entity] = direction[0];
  y[entity] = direction[1];
  z[entity] = direction[2];
  world.noteEdit(entity, Transform);
}

/** Points an entity's forward axis at a point of the world, or at another entity. */
export function lookAt(
  world: EcsWorld,
  entity: Entity,
  target: Readonly<Vec3> | Entity,
  up: Readonly<Vec3> = Y_AXIS,
): void {
  if (process.env.NODE_ENV !== 'production' && typeof target === 'object' && target?.length !== 3)
    throw usageError(
      `lookAt() got ${describe(target)} as its target. Give an entity, or a point as [x, y, z].`,
    );
  if (typeof target === 'number') worldPosition(world, target, direction);
  else vec3.copy(direction, target);
  vec3.subtract(direction, direction, worldPlacement(world, entity, placement).position);
  if (vec3.squaredLength(direction)) setWorldRotation(world, entity, facing(rotation, direction, up));
}

/** Turns an entity anticlockwise about an axis of its parent's space. */
export function rotate(world: EcsWorld, entity: Entity, axis: Readonly<Vec3>, angle: number): void {
  if (!vec3.squaredLength(axis)) return;
  fromAxisAngle(rotation, vec3.normalize(direction, axis) as Vec3, angle);
  quat.multiply(rotation, rotation, localPlacement(world, entity, placement).rotation);
  setRotation(world, entity, rotation);
}
