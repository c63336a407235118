import type { Entity } from '../../../ecs/entity';
import type { Geometry } from '../../../frame/features/geometry';
import type { RenderScene } from '../../core/extraction/scene';
import { memoize } from '../../../math/memoize';
import { Skin } from './mesh';
import { geometryOf, modelOf } from './mesh-geometry';

/**
 * Whether a skin's triangles wind the other way. A joint mirrors its vertices if just one of its pose and its inverse
 * bind matrix is mirrored. A draw has one winding, so where joints disagree, those that carry most of the mesh decide.
 */
export function isSkinMirrored({ world, graph }: RenderScene, entity: Entity): boolean {
  const geometry = geometryOf(world, entity);
  if (!geometry) return false;
  const { scaleX, scaleY, scaleZ } = graph.current;
  const { skin, joints } = world.columns(Skin);
  const matrices = modelOf(world, entity)?.skins[skin[entity]]?.inverseBindMatrices;
  const weights = weightsByJoint(geometry);
  let balance = 0;
  for (let index = 0; index < weights.length; index++) {
    if (!weights[index]) continue;
    const joint = world.deref(joints[entity][index] ?? null) ?? entity;
    const isPoseMirrored = scaleX[joint] * scaleY[joint] * scaleZ[joint] < 0;
    const isBindMirrored = !!matrices && mirrors(matrices, index * 16);
    balance += isPoseMirrored === isBindMirrored ? weights[index] : -weights[index];
  }
  return balance < 0;
}

/** The sum of each joint's weights over all vertices. */
const weightsByJoint = memoize((geometry: Geometry): Float64Array => {
  const { joints = [], weights = [] } = geometry;
  let count = 0;
  for (let i = 0; i < joints.length; i++) if (weights[i]) count = Math.max(count, joints[i] + 1);
  const sums = new Float64Array(count);
  for (let i = 0; i < joints.length; i++) if (weights[i]) sums[joints[i]] += weights[i];
  return sums;
});

/** Whether the 4×4 matrix that starts at `at` has a negative determinant. */
function mirrors(m: Float32Array, at: number): boolean {
  return (
    m[at] * (m[at + 5] * m[at + 10] - m[at + 6] * m[at + 9]) +
      m[at + 1] * (m[at + 6] * m[at + 8] - m[at + 4] * m[at + 10]) +
      m[at + 2] * (m[at + 4] * m[at + 9] - m[at + 5] * m[at + 8]) <
    0
  );
}
