import type { Vec3 } from '../../math/rotation';

export interface Bounds {
  readonly min: Vec3;
  readonly max: Vec3;
}

/** Offsets are kept in a texture this wide, and at most as high. */
export const MORPH_TEXTURE_WIDTH = 4096;
export const MAX_MORPH_OFFSETS = MORPH_TEXTURE_WIDTH * MORPH_TEXTURE_WIDTH;

/** Other shapes of a geometry, towards which weights move it. */
export interface MorphTargets {
  /** Target after target: x, y and z for each position, and then for each normal, if it has those. */
  readonly offsets: Float32Array;
  readonly hasNormals: boolean;
  /** For each target, the furthest that it moves a vertex. */
  readonly reaches: readonly number[];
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
  readonly targets?: MorphTargets;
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
