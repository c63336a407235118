// Between our arrays and Rapier's objects.
import type { Rotation, Vector } from '@dimforge/rapier3d-deterministic-compat';
import type { Quat, Vec3 } from '../../../math/rotation';

/** For Rapier to read into. A literal would share its hidden class with others, and V8 would box each number. */
export class Scratch {
  x = NaN;
  y = NaN;
  z = NaN;
  w = NaN;
}

export const toVector = (from: ArrayLike<number>): Vector => ({ x: from[0], y: from[1], z: from[2] });
export const toRotation = ([x, y, z, w]: Readonly<Quat>): Rotation => ({ x, y, z, w });
/** Adding 0 turns -0 into 0. */
export const fromVector = ({ x, y, z }: Vector): Vec3 => [x + 0, y + 0, z + 0];
export const fromRotation = ({ x, y, z, w }: Rotation): Quat => [x, y, z, w];
export const signed = ([x, y, z]: Readonly<Vec3>, sign: number): Vec3 => [
  x * sign + 0,
  y * sign + 0,
  z * sign + 0,
];
