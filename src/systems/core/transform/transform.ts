import { component } from '../../../ecs/component';
import { f32 } from '../../../ecs/fields';
import type { Values } from '../../../ecs/schema';
import { hypot } from '../../../math/scalar';
import { cos, sin } from '../../../math/trigonometry';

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
export const Transform = component('tandem:Transform', schema, { traits: ['placing'] });

/** The values of a `Transform`. */
export type Pose = Values<typeof schema>;
/** Poses by entity. */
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

/** The identity, in an object that is quick to write to. */
export function createPose(): Pose {
  return new PoseValues();
}

export const IDENTITY_POSE: Readonly<Pose> = createPose();
/** The names of a pose's fields. */
export const POSE_KEYS = Object.keys(schema) as (keyof Pose)[];

type AnyColumns = { readonly [K in keyof Pose]: Float32Array | Float64Array };

/** Copies an entity's pose out of columns. */
export function readPose(columns: AnyColumns, entity: number, out: Pose): Pose {
  out.x = columns.x[entity];
  out.y = columns.y[entity];
  out.z = columns.z[entity];
  out.angle = columns.angle[entity];
  out.scaleX = columns.scaleX[entity];
  out.scaleY = columns.scaleY[entity];
  out.scaleZ = columns.scaleZ[entity];
  return out;
}

/** Copies a pose into columns. */
export function writePose(columns: AnyColumns, entity: number, pose: Pose): void {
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
