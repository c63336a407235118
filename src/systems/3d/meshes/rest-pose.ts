import { mat4, quat } from 'gl-matrix';
import type { ModelNode } from '../../../assets/models/model-data';
import { createMatrix } from '../../../frame/camera';
import type { Quat } from '../../../math/rotation';
import { type Placement, composePlacement } from '../space/placement';

export function matrixOf({ position, rotation, scale }: Placement): mat4 {
  return mat4.fromRotationTranslationScale(createMatrix(), rotation, position, scale);
}

/** A node's placement at rest, counted from its parent. */
export function placementOf({ position, rotation, scale }: ModelNode): Placement {
  return {
    position: [...position],
    rotation: quat.normalize([0, 0, 0, 1], rotation) as Quat,
    scale: [...scale],
  };
}

/** For each node, where its entity puts things at rest, counted from the model. Parents come first in `nodes`. */
export function restMatrices(nodes: readonly ModelNode[]): mat4[] {
  const placements = nodes.map(placementOf);
  nodes.forEach(({ parent }, i) => parent >= 0 && composePlacement(placements[parent], placements[i]));
  return placements.map(matrixOf);
}
