import { quat, vec3 } from 'gl-matrix';
import { peekColumns } from '../../../ecs/borrow';
import type { Entity } from '../../../ecs/entity';
import type { EcsWorld } from '../../../ecs/world';
import { type Quat, type Vec3, Z_AXIS, fromAxisAngle } from '../../../math/rotation';
import { HierarchyWalk } from '../../core/transform/hierarchy-walk';
import { type PoseColumns, Transform } from '../../core/transform/transform';
import { Orientation } from './orientation';

/** A pose in space: scale first, then rotation, then position. */
export interface Placement {
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly scale: Vec3;
}

export function createPlacement(): Placement {
  return { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
}

function copyPlacement(out: Placement, from: Placement): Placement {
  vec3.copy(out.position, from.position);
  quat.copy(out.rotation, from.rotation);
  vec3.copy(out.scale, from.scale);
  return out;
}

/** Reads the position and scale, and leaves the rotation. */
export function readPlacement(columns: PoseColumns, entity: number, out: Placement): Placement {
  const { position, scale } = out;
  position[0] = columns.x[entity];
  position[1] = columns.y[entity];
  position[2] = columns.z[entity];
  scale[0] = columns.scaleX[entity];
  scale[1] = columns.scaleY[entity];
  scale[2] = columns.scaleZ[entity];
  return out;
}

const IDENTITY = createPlacement();
const roll: Quat = [0, 0, 0, 1];

/** An entity's rotation from its parent: its `Orientation`, if it has one, and its angle. */
export function localRotation(world: EcsWorld, entity: Entity, out: Quat): Quat {
  const angle = peekColumns(world, Transform).angle[entity];
  if (!world.has(entity, Orientation)) return fromAxisAngle(out, Z_AXIS, angle);
  const { x, y, z, w } = peekColumns(world, Orientation);
  out[0] = x[entity];
  out[1] = y[entity];
  out[2] = z[entity];
  out[3] = w[entity];
  quat.normalize(out, out);
  return angle ? (quat.multiply(out, out, fromAxisAngle(roll, Z_AXIS, angle)) as Quat) : out;
}

export function localPlacement(world: EcsWorld, entity: Entity, out: Placement): Placement {
  if (!world.has(entity, Transform)) return copyPlacement(out, IDENTITY);
  localRotation(world, entity, out.rotation);
  return readPlacement(peekColumns(world, Transform), entity, out);
}

const axis: Vec3 = [0, 0, 0];

/** Turns `child`, which counts from `parent`, into one that counts from wherever `parent` does. Drops shear. */
export function composePlacement(parent: Placement, { position, rotation, scale }: Placement): void {
  vec3.transformQuat(position, vec3.multiply(position, position, parent.scale), parent.rotation);
  vec3.add(position, position, parent.position);

  const stretch = parent.scale;
  if (stretch[0] === stretch[1] && stretch[1] === stretch[2]) vec3.multiply(scale, scale, stretch);
  else {
    for (let i = 0; i < 3; i++) {
      // Each of the child's axes stretches as the parent does in the direction where it points.
      vec3.zero(axis)[i] = 1;
      vec3.multiply(axis, vec3.transformQuat(axis, axis, rotation), stretch);
      scale[i] *= vec3.length(axis) * (stretch[i] < 0 ? -1 : 1);
    }
    // A turn seen in a mirror goes the other way about the axes that lie in the mirror.
    for (let i = 0; i < 3; i++) if (stretch[(i + 1) % 3] * stretch[(i + 2) % 3] < 0) rotation[i] *= -1;
  }
  quat.multiply(rotation, parent.rotation, rotation);
}

const createWalk = (world: EcsWorld): HierarchyWalk => new HierarchyWalk(world);
const local = createPlacement();

/** An entity's place in the world, through all its parents. Pass `out` to spare an allocation. */
export function worldPlacement(
  world: EcsWorld,
  entity: Entity,
  out: Placement = createPlacement(),
): Placement {
  world.expectAlive(entity, 'place');
  const walk = world.local(createWalk).forget();
  localPlacement(world, walk.to(entity), out);
  for (let member = walk.next(); member; member = walk.next()) {
    composePlacement(out, localPlacement(world, member, local));
    copyPlacement(out, local);
  }
  return out;
}
