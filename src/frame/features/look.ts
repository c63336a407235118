import { quat, vec3 } from 'gl-matrix';
import { type Quat, type Vec3, X_AXIS, fromAxisAngle } from '../../math/rotation';
import { clamp } from '../../math/scalar';
import { acos, atan2 } from '../../math/trigonometry';
import type { CameraPose } from '../camera';

/** How the pointer turns a camera. */
export interface LookRules {
  /** Radians right and down, for each CSS pixel right and down. */
  readonly sensitivity: number;
  readonly verticalSensitivity: number;
  readonly minPitch: number;
  readonly maxPitch: number;
  /** Of length 1, in the world. */
  readonly up: Readonly<Vec3>;
}

/** A pointer whose dragging also turns the camera, and its place at the frame's tick. */
export interface LookDrag {
  readonly id: number;
  readonly x: number;
  readonly y: number;
  /** Multiplies the sensitivities. */
  readonly gain: number;
}

/** What the page needs to turn a view by pointer movement that no tick has seen yet. */
export interface Look extends LookRules {
  readonly drags: readonly LookDrag[];
  /** Of the camera that the pointer turns. Cameras that hang from it share its look. */
  readonly pose: CameraPose;
  readonly previousPose: CameraPose;
  /** Its previous rotation plus the pointer's share of this frame's turn, which the page has shown already. */
  readonly from: Quat;
  /** Radians from its present rotation within which nothing has been culled. */
  readonly reach: number;
}

/** Below this, the line of sight is too near `up` to tell where its right lies. */
const AT_POLE = 1e-4;

/** Turns a rotation, in place, by one tick's movement of the pointer. It keeps any roll. */
export function turnByPointer(rotation: Quat, rules: LookRules, x: number, y: number): Quat {
  if (!x && !y) return rotation;
  const { up, minPitch, maxPitch } = rules;
  const ahead = vec3.transformQuat([0, 0, 0], [0, 0, -1], rotation);
  const right = vec3.cross([0, 0, 0], ahead, up) as Vec3;
  const level = vec3.length(right);
  if (level > AT_POLE) vec3.normalize(right, right);
  else vec3.transformQuat(right, X_AXIS, rotation);
  const pitch = atan2(vec3.dot(ahead, up), level);
  const rise = clamp(pitch - y * rules.verticalSensitivity, minPitch, maxPitch) - pitch;
  const part: Quat = [0, 0, 0, 1];
  quat.multiply(rotation, fromAxisAngle(part, right, rise), rotation);
  quat.multiply(rotation, fromAxisAngle(part, up, -x * rules.sensitivity), rotation);
  return rotation;
}

export function angleBetween(one: quat, other: quat): number {
  return 2 * acos(Math.min(1, Math.abs(quat.dot(one, other))));
}

declare module '../frame' {
  interface CameraView {
    /** Present while the pointer turns it. */
    look?: Look;
  }
}
