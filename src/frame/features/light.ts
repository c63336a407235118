// The records of 2D light, which all lie in one segment. shaders/light-records.glsl reads them.
import type { Span } from '../frame';

/** The lights that share one texture of shadow maps. */
export const LIGHTS_PER_BATCH = 128;

/**
 * A pair is one word for an edge on one side of a light: up, right, down or left. From its lowest bit, it holds the light's
 * slot in its batch, the side, whether the pair before it has the same edge, and the edge's first texel.
 */
export const SIDE_SHIFT = 7;
export const REPEATED = 1 << 9;
export const EDGE_SHIFT = 10;

/** Word offsets in a light. Lengths are world units, and angles radians. */
export const LightRecord = {
  /** x and y, now and before. */
  PLACE: 0,
  /** Each of these two now and before. */
  RADIUS: 4,
  ANGLE: 6,
  COLOR: 8,
  HEIGHT: 11,
  HALF_SPREAD: 12,
  FEATHER: 13,
  FALLOFF: 14,
  SOFTNESS: 15,
  FIRST_PAIR: 16,
  PAIR_COUNT: 17,
} as const;
export const LIGHT_WORDS = 20;

/** An edge has its two ends now, the same before, and how deep light enters it. The wall is on its left. */
export const EDGE_WORDS = 12;

/** Lights whose shadows are worked out together. Offsets are words. */
export interface LightBatch {
  readonly firstLight: number;
  readonly lights: number;
  readonly firstPair: number;
  readonly pairs: number;
}

/** An image and its normal map, by their texture ids. */
export interface NormalPair {
  readonly image: number;
  readonly normals: number;
  readonly greenDown: boolean;
}

/** Lights its `inner` spans, or without those all that the camera has drawn so far. */
export interface LightSpan extends Span {
  readonly renderer: 'lighting';
  readonly segment: number;
  /** Red, green and blue; 1 leaves a colour as it is. */
  readonly ambient: readonly number[];
  readonly batches: readonly LightBatch[];
  /** The normal maps in use, and if there are any, the quads that are lit. */
  readonly normalPairs: readonly NormalPair[];
  readonly surfaces: readonly Span[];
}
