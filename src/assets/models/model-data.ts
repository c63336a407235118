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
}

export interface AnimationTrack {
  readonly node: number;
  readonly property: keyof NodePose;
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

/** What a file holds, whatever its format. */
export interface ModelContent extends ModelParts {
  readonly nodes: readonly ModelNode[];
  readonly skins: readonly {
    readonly inverseBindMatrices: Float32Array;
    readonly joints: readonly number[];
  }[];
  /** By name, in the file's order. */
  readonly animations: ReadonlyMap<string, AnimationClip>;
}

/** What a loaded model holds. */
export interface ModelData extends ModelContent {
  /** What the file has that is not shown. */
  readonly warnings: readonly string[];
}
