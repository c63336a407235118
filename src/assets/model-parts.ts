import type { Geometry } from '../frame/features/geometry';
import type { Material } from '../frame/features/material';

/** What drawing needs of a loaded model. */
export interface ModelParts {
  readonly parts: readonly { readonly geometry: Geometry; readonly material: Material }[];
  /** Sixteen numbers for each joint, column by column: from the mesh's space to the joint's, at rest. */
  readonly skins: readonly { readonly inverseBindMatrices: Float32Array }[];
}
