import type { Geometry } from '../frame/features/geometry';
import type { Material } from '../frame/features/material';

/** A material of a model, with the name that the file gives it. */
export interface NamedMaterial {
  readonly material: Material;
  readonly materialName: string;
}

/** One geometry of a model, with its material. */
export interface ModelPartData extends NamedMaterial {
  readonly geometry: Geometry;
  /** The materials that variants put in place of its own. */
  readonly variants?: ReadonlyMap<string, NamedMaterial>;
  /** The names of its geometry's morph targets, and their weights at rest. */
  readonly morph?: { readonly names: readonly string[]; readonly weights: readonly number[] };
}

/** What drawing needs of a loaded model. */
export interface ModelParts {
  readonly parts: readonly ModelPartData[];
  /** Sixteen numbers for each joint, column by column: from the mesh's space to the joint's, at rest. */
  readonly skins: readonly { readonly inverseBindMatrices: Float32Array }[];
}
