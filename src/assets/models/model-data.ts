import type { Material } from '../../frame/features/material';
import type { Rgb } from '../../math/linear-color';
import type { Quat, Vec3 } from '../../math/rotation';
import type { ModelParts } from '../model-parts';

/** In the units of the light components. */
export interface ModelLight {
  readonly type: 'directional' | 'point' | 'spot';
  readonly color: Rgb;
  readonly intensity: number;
  readonly range: number;
  readonly innerAngle: number;
  readonly outerAngle: number;
}

/** Values for a `Camera`. */
export type ModelCamera = { readonly near: number; readonly far?: number } & (
  | { readonly projection: 'perspective'; readonly fov: number }
  | { readonly projection: 'orthographic'; readonly height: number }
);

/** What an animation can move, counted from the parent. */
export interface NodePose {
  readonly position: Readonly<Vec3>;
  readonly rotation: Readonly<Quat>;
  readonly scale: Readonly<Vec3>;
}

export const AT_ORIGIN: NodePose = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

export interface ModelNode extends NodePose {
  readonly name: string;
  /** An earlier node, or -1 for the model itself. */
  readonly parent: number;
  readonly parts: readonly number[];
  readonly skin?: number;
  readonly light?: ModelLight;
  readonly camera?: ModelCamera;
  /** The glTF node's `extras`, which is where Blender puts an object's custom properties. */
  readonly extras?: unknown;
  /** Whether the file hides it, with its descendants. */
  readonly hidden?: boolean;
}

export interface AnimationTrack {
  readonly node: number;
  /** `weights` has a number for each morph target, and `visible` is 0 or 1. */
  readonly property: keyof NodePose | 'weights' | 'visible';
  readonly interpolation: 'step' | 'linear' | 'cubic';
  /** Seconds, ascending. */
  readonly times: Float32Array;
  /** For each time a value, or if cubic, a tangent in, a value and a tangent out. */
  readonly values: Float32Array;
}

export interface AnimationClip {
  /** Seconds. */
  readonly duration: number;
  readonly tracks: readonly AnimationTrack[];
}

/** The glTF `extras` of what is not a node. Lists go by name, or for what has none, by number. */
export interface ModelExtras {
  readonly file?: unknown;
  /** Of the file's `asset`, where some sites put the author and the licence. */
  readonly asset?: unknown;
  readonly scene?: unknown;
  readonly meshes: ReadonlyMap<string, unknown>;
  readonly materials: ReadonlyMap<string, unknown>;
  readonly animations: ReadonlyMap<string, unknown>;
}

/** What a file holds, whatever its format. */
export interface ModelContent extends ModelParts {
  readonly nodes: readonly ModelNode[];
  readonly skins: readonly {
    readonly inverseBindMatrices: Float32Array;
    readonly joints: readonly number[];
  }[];
  /** By name, in the file's order. */
  readonly animations: ReadonlyMap<string, AnimationClip>;
  readonly variants?: readonly string[];
  readonly extras?: ModelExtras;
}

/** What a loaded model holds. */
export interface ModelData extends ModelContent {
  /** As the file gives them, by name. Colours are in linear light. */
  readonly materials: ReadonlyMap<string, Material>;
  /** The names for `setVariant`. */
  readonly variants: readonly string[];
  readonly extras: ModelExtras;
  /** What the file has that is not shown. */
  readonly warnings: readonly string[];
}
