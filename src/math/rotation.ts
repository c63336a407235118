// gl-matrix's own versions of these call Math.sin and Math.acos, which differ between engines.
import { quat, vec3 } from 'gl-matrix';
import { cos, sin } from './trigonometry';

/** A point or a direction in space. */
export type Vec3 = [x: number, y: number, z: number];
/** A rotation, as a quaternion. */
export type Quat = [x: number, y: number, z: number, w: number];

/** `axis` must have a length of 1. */
export function fromAxisAngle(out: Quat, axis: Readonly<Vec3>, angle: number): Quat {
  const sine = sin(angle / 2);
  quat.set(out, axis[0] * sine, axis[1] * sine, axis[2] * sine, cos(angle / 2));
  return out;
}

const part: Quat = [0, 0, 0, 1];
export const X_AXIS: Readonly<Vec3> = [1, 0, 0];
export const Y_AXIS: Readonly<Vec3> = [0, 1, 0];
export const Z_AXIS: Readonly<Vec3> = [0, 0, 1];

/** Turns left about y, then up about the new x, then anticlockwise about the new z. */
export function fromYawPitchRoll(out: Quat, yaw: number, pitch: number, roll: number): Quat {
  fromAxisAngle(out, Y_AXIS, yaw);
  quat.multiply(out, out, fromAxisAngle(part, X_AXIS, pitch));
  quat.multiply(out, out, fromAxisAngle(part, Z_AXIS, roll));
  return out;
}

const basis = new Float64Array(9);
const right: Vec3 = [0, 0, 0];
const above: Vec3 = [0, 0, 0];
const back: Vec3 = [0, 0, 0];

/** The rotation that points -z along `direction`, with y as near to `up` as it can be. */
export function facing(out: Quat, direction: Readonly<Vec3>, up: Readonly<Vec3> = Y_AXIS): Quat {
  if (!vec3.squaredLength(direction)) return quat.identity(out) as Quat;
  vec3.negate(back, vec3.normalize(back, direction));
  if (vec3.squaredLength(vec3.cross(right, up, back)) < 1e-12) {
    // Looking straight along `up`, any side will do; x keeps a map's north at the top.
    vec3.copy(right, Math.abs(back[0]) < 0.9 ? X_AXIS : Z_AXIS);
  }
  vec3.normalize(above, vec3.cross(above, back, right));
  basis.set(vec3.cross(right, above, back), 0);
  basis.set(above, 3);
  basis.set(back, 6);
  return quat.normalize(out, quat.fromMat3(out, basis)) as Quat;
}
