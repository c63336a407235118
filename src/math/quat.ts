// For game code. Only arithmetic, square roots and the portable functions, so every engine gives the same bits.
import { quat } from 'gl-matrix';
import * as rotation from './rotation';
import type { Quat, Vec3 } from './rotation';
import { hypot } from './scalar';
import { slerp as blend } from './slerp';
import { atan2 } from './trigonometry';
import * as vec3 from './vec3';

type In = Readonly<Quat>;
type Angles = Record<'yaw' | 'pitch' | 'roll', number>;
const [first, second, axis] = [0, 0, 0].map((): Vec3 => [0, 0, 0]);
const between: Quat = [0, 0, 0, 1];

/** No turn at all. */
export function identity(): Quat {
  return [0, 0, 0, 1];
}

/** The rotation in an `Orientation`'s values. */
export function from(
  { x, y, z, w }: Readonly<Record<'x' | 'y' | 'z' | 'w', number>>,
  out = identity(),
): Quat {
  return quat.set(out, x, y, z, w) as Quat;
}

/** Values for an `Orientation`. */
export function fields([x, y, z, w]: In): { x: number; y: number; z: number; w: number } {
  return { x, y, z, w };
}

/** An anticlockwise turn about an axis of any length. */
export function fromAxisAngle(about: Readonly<Vec3>, radians: number, out = identity()): Quat {
  return rotation.fromAxisAngle(out, vec3.normalize(about, axis), vec3.length(about) ? radians : 0);
}

/** Turns left by `yaw`, then up by `pitch`, then anticlockwise by `roll`. */
export function fromEuler({ yaw = 0, pitch = 0, roll = 0 }: Partial<Angles>, out = identity()): Quat {
  return rotation.fromYawPitchRoll(out, yaw, pitch, roll);
}

/** The angles that `fromEuler` takes, with a pitch within ±π/2. Straight up or down, the roll is 0. */
export function toEuler([x, y, z, w]: In): Angles {
  const rollSine = 2 * (x * y + w * z);
  const rollCosine = w * w - x * x + y * y - z * z;
  const level = hypot(rollSine, rollCosine);
  const pitch = atan2(2 * (w * x - y * z), level);
  if (level < 1e-7) return { yaw: atan2(2 * (w * y - x * z), w * w + x * x - y * y - z * z), pitch, roll: 0 };
  const yaw = atan2(2 * (x * z + w * y), w * w - x * x - y * y + z * z);
  return { yaw, pitch, roll: atan2(rollSine, rollCosine) };
}

/** Points -z along a direction, with y as near to `up` as it can be. */
export function facing(direction: Readonly<Vec3>, up = rotation.Y_AXIS, out = identity()): Quat {
  return rotation.facing(out, direction, up);
}

/** The shortest turn that takes one direction to another. */
export function fromTo(a: Readonly<Vec3>, b: Readonly<Vec3>, out = identity()): Quat {
  const cosine = vec3.dot(vec3.normalize(a, first), vec3.normalize(b, second));
  const isOpposite = cosine < -1 + 1e-12;
  // Between opposites, any axis at right angles will do.
  const side = Math.abs(first[1]) < 0.9 ? rotation.Y_AXIS : rotation.X_AXIS;
  vec3.cross(first, isOpposite ? side : second, axis);
  return normalize(quat.set(out, axis[0], axis[1], axis[2], isOpposite ? 0 : 1 + cosine) as Quat, out);
}

/** The turn `b` followed by the turn `a`, as for a child `b` of a parent `a`. */
export function multiply(a: In, b: In, out = identity()): Quat {
  return quat.multiply(out, a, b) as Quat;
}

/** The turn that undoes this one. */
export function invert(q: In, out = identity()): Quat {
  return quat.invert(out, q) as Quat;
}

/** Takes out the drift that many multiplications leave. */
export function normalize(q: In, out = identity()): Quat {
  return quat.normalize(out, q) as Quat;
}

/** The angle of the shortest turn from one rotation to another, from 0 to π. */
export function angle(a: In, b: In): number {
  const [x, y, z, w] = multiply(invert(a, between), b, between);
  return 2 * atan2(hypot(x, y, z), Math.abs(w));
}

/** Blends at an even rate, the short way round. */
export function slerp(a: In, b: In, fraction: number, out = identity()): Quat {
  return blend(out, a, b, fraction);
}

/** Turns towards the target by at most so many radians, without passing it. */
export function rotateTowards(q: In, target: In, maxAngle: number, out = identity()): Quat {
  const gap = angle(q, target);
  return gap <= maxAngle || !gap ? (quat.copy(out, target) as Quat) : blend(out, q, target, maxAngle / gap);
}
