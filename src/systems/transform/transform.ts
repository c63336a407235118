import type { quat } from 'gl-matrix';
import { component } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { f32 } from '../../ecs/fields';
import type { Values } from '../../ecs/schema';
import type { EcsWorld } from '../../ecs/world';
import { hypot } from '../../math/scalar';
import { cos, sin } from '../../math/trigonometry';

const schema = {
  x: f32(),
  y: f32(),
  /** Towards the viewer. In a flat scene, it decides what is drawn on top. */
  z: f32(),
  /** Radians, anticlockwise about z. */
  angle: f32(),
  scaleX: f32(1),
  scaleY: f32(1),
  scaleZ: f32(1),
};

/** Where an entity is, counted from its parent if it has one. The y axis points up. */
export const Transform = component('tandem:Transform', schema);

/** The values of a `Transform`. */
export type Pose = Values<typeof schema>;
export type PoseColumns = { readonly [K in keyof Pose]: Float32Array };

// A literal would share its hidden class with the schema above, and V8 would then box every number written to it.
class PoseValues implements Pose {
  x = 0;
  y = 0;
  z = 0;
  angle = 0;
  scaleX = 1;
  scaleY = 1;
  scaleZ = 1;
}

export function createPose(): Pose {
  return new PoseValues();
}

export function readPose(columns: PoseColumns, entity: number, out: Pose): Pose {
  out.x = columns.x[entity];
  out.y = columns.y[entity];
  out.z = columns.z[entity];
  out.angle = columns.angle[entity];
  out.scaleX = columns.scaleX[entity];
  out.scaleY = columns.scaleY[entity];
  out.scaleZ = columns.scaleZ[entity];
  return out;
}

export function writePose(columns: PoseColumns, entity: number, pose: Pose): void {
  columns.x[entity] = pose.x;
  columns.y[entity] = pose.y;
  columns.z[entity] = pose.z;
  columns.angle[entity] = pose.angle;
  columns.scaleX[entity] = pose.scaleX;
  columns.scaleY[entity] = pose.scaleY;
  columns.scaleZ[entity] = pose.scaleZ;
}

/** Turns `pose`, which counts from `parent`, into one that counts from wherever `parent` does. Drops shear. */
export function applyParent(parent: Pose, pose: Pose): void {
  const x = pose.x * parent.scaleX;
  const y = pose.y * parent.scaleY;
  const cosine = cos(parent.angle);
  const sine = sin(parent.angle);
  pose.x = parent.x + x * cosine - y * sine;
  pose.y = parent.y + x * sine + y * cosine;
  pose.z = parent.z + pose.z * parent.scaleZ;
  const { scaleX, scaleY } = parent;
  if (pose.angle === 0 || Math.abs(scaleX) === Math.abs(scaleY)) {
    pose.scaleX *= scaleX;
    pose.scaleY *= scaleY;
  } else {
    // Each of the child's axes stretches as the parent does in the direction where it points.
    const along = cos(pose.angle);
    const across = sin(pose.angle);
    pose.scaleX *= Math.sign(scaleX) * hypot(scaleX * along, scaleY * across);
    pose.scaleY *= Math.sign(scaleY) * hypot(scaleX * across, scaleY * along);
  }
  // In a mirror, turns go the other way.
  pose.angle = parent.angle + (scaleX * scaleY < 0 ? -pose.angle : pose.angle);
  pose.scaleZ *= parent.scaleZ;
}

/** Corrects a flat world pose for ancestors that are turned in space, and gives the whole rotation. */
export type SpatialCorrection = (entity: Entity, pose: Pose) => Readonly<quat>;

/** For `world.local`. The 3D plugin fills it, so that a flat game loads no code for quaternions. */
export function spatialSlot(): {
  correct?: SpatialCorrection;
  /** If an ancestor is turned in space, gives the entity its whole world rotation, and returns the angle to go with that. */
  inheritRotation?(entity: Entity): Pick<Pose, 'angle'> | undefined;
} {
  return {};
}

/** `Object.assign` would allocate each number. */
export function copyPose(from: Pose, to: Pose): void {
  to.x = from.x;
  to.y = from.y;
  to.z = from.z;
  to.angle = from.angle;
  to.scaleX = from.scaleX;
  to.scaleY = from.scaleY;
  to.scaleZ = from.scaleZ;
}

const lineage: Entity[] = [];
const local = createPose();

/** An entity's pose in the world, through all its parents. Pass `out` to spare an allocation. */
export function worldPose(world: EcsWorld, entity: Entity, out: Pose = { ...createPose() }): Pose {
  world.lifecycle.storeWith(entity, Transform);
  const columns = world.columns(Transform);
  let depth = 0;
  for (let member: Entity | null = entity; member; member = world.parent(member)) {
    if (world.has(member, Transform)) lineage[depth++] = member;
  }
  // From the root down, as the picture is composed: without shear, the order matters.
  readPose(columns, lineage[--depth], out);
  while (depth) {
    applyParent(out, readPose(columns, lineage[--depth], local));
    copyPose(local, out);
  }
  if (world.parent(entity)) world.local(spatialSlot).correct?.(entity, out);
  return out;
}
