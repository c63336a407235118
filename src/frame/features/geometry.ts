import type { Vec3 } from '../../math/rotation';

export interface Bounds {
  readonly min: Vec3;
  readonly max: Vec3;
}

/** Checked vertex data, which nothing changes once it is made. Front faces wind anticlockwise. */
export interface Geometry {
  readonly mode: 'triangles' | 'lines' | 'points';
  readonly positions: Float32Array;
  readonly indices?: Uint32Array;
  /** Without them, triangles are flat and lines and points are unlit. */
  readonly normals?: Float32Array;
  /** Four numbers each; the last, 1 or -1, gives the bitangent's side. */
  readonly tangents?: Float32Array;
  /** From the image's top left. */
  readonly uvs?: Float32Array;
  readonly secondUvs?: Float32Array;
  /** RGBA in linear light. */
  readonly colors?: Float32Array;
  /** Four of each to a vertex. */
  readonly joints?: Float32Array;
  readonly weights?: Float32Array;
  readonly bounds: Bounds;
}

/** Each attribute's numbers for one vertex, in the order of the shader's locations. */
export const ATTRIBUTE_SIZES = {
  positions: 3,
  normals: 3,
  tangents: 4,
  uvs: 2,
  secondUvs: 2,
  colors: 4,
  joints: 4,
  weights: 4,
} as const;

export type AttributeName = keyof typeof ATTRIBUTE_SIZES;
export const ATTRIBUTE_NAMES = Object.keys(ATTRIBUTE_SIZES) as AttributeName[];
