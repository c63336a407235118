import { vec3 } from 'gl-matrix';
import type { Geometry } from '../../../frame/features/geometry';
import type { Vec3 } from '../../../math/rotation';
import { hypot } from '../../../math/scalar';

/** By joint, in the joint's own units. */
export interface JointReach {
  /** The distance of its furthest vertex, or -1 if it has none. */
  readonly radii: Float64Array;
  /** At most how far a vertex goes when it is moved by 1 before skinning. */
  readonly stretches: Float64Array;
}

const known = new WeakMap<Geometry, WeakMap<Float32Array, JointReach>>();

/** A skinned vertex is a weighted mean of points within these spheres, so in any pose a box around them holds it. */
export function jointReach(geometry: Geometry, inverseBinds: Float32Array): JointReach {
  if (!known.has(geometry)) known.set(geometry, new WeakMap());
  const bySkin = known.get(geometry)!;
  if (!bySkin.has(inverseBinds)) bySkin.set(inverseBinds, measure(geometry, inverseBinds));
  return bySkin.get(inverseBinds)!;
}

function measure({ positions, joints, weights }: Geometry, inverseBinds: Float32Array): JointReach {
  const matrices = Array.from({ length: inverseBinds.length / 16 }, (_, i) =>
    inverseBinds.subarray(i * 16, i * 16 + 16),
  );
  const radii = new Float64Array(matrices.length).fill(-1);
  const point: Vec3 = [0, 0, 0];
  for (let i = 0; i < joints!.length; i++) {
    const joint = joints![i];
    if (!(weights![i] > 0) || joint >= matrices.length) continue;
    const at = (i >> 2) * 3;
    vec3.transformMat4(
      point,
      vec3.set(point, positions[at], positions[at + 1], positions[at + 2]),
      matrices[joint],
    );
    radii[joint] = Math.max(radii[joint], vec3.length(point));
  }
  const stretchOf = (m: Float32Array): number =>
    hypot(hypot(m[0], m[1], m[2]), hypot(m[4], m[5], m[6]), hypot(m[8], m[9], m[10]));
  return { radii, stretches: Float64Array.from(matrices, stretchOf) };
}
