import { type mat4, vec3 } from 'gl-matrix';
import type { Geometry } from '../../../frame/features/geometry';
import type { Vec3 } from '../../../math/rotation';

const [stored, moved] = [0, 0].map((): Vec3 => [0, 0, 0]);

/** Where a vertex of a geometry with joints goes, given a matrix for each joint. */
export function skinVertex(
  { positions, joints, weights }: Geometry,
  vertex: number,
  bones: readonly mat4[],
  out: Vec3,
): Vec3 {
  vec3.set(stored, positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]);
  vec3.zero(out);
  for (let i = vertex * 4; i < vertex * 4 + 4; i++) {
    if (weights![i])
      vec3.scaleAndAdd(out, out, vec3.transformMat4(moved, stored, bones[joints![i]]), weights![i]);
  }
  return out;
}
