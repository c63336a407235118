import type { Rgb } from '../../math/linear-color';
import type { Quat, Vec3 } from '../../math/rotation';
import type { Span } from '../frame';
import type { Geometry } from './geometry';
import type { Material } from './material';
import { MAX_SEGMENT_ROWS, WORDS_PER_ROW } from '../segments';
import type { ShaderUse } from '../shader-use';

/** An instance's record is 32 words, or 8 texels. shaders/mesh.vert.glsl reads this layout. */
export const MESH_WORDS = 32;
export const MESHES_PER_SEGMENT = (MAX_SEGMENT_ROWS * WORDS_PER_ROW) / MESH_WORDS;

/** Word offsets. The previous pose follows the current one, POSE_WORDS later. */
export const POSITION = 0;
export const ROTATION = 4;
export const SCALE = 8;
export const POSE_WORDS = 12;
/** These fill the gaps after the current position and scale. */
export const TINT = 3;
export const RECEIVES_SHADOW = 11;
/** The record of a skinned instance's first joint. A joint's record holds three matrix rows for each pose. */
export const FIRST_JOINT = 15;
/** A user shader's four values. */
export const SHADER_VALUES = [24, 25, 26, 27];
/** The record of a morphed instance's first weight, and their count. A weight is a texel: its target, now, and before. */
export const FIRST_WEIGHT = 30;
export const WEIGHT_COUNT = 31;
export const WEIGHTS_PER_RECORD = MESH_WORDS / 4;

export const MAX_LIGHTS = 32;
/** A directional or spot light's view fills a map. A point light's six share two. */
export const MAX_SHADOW_MAPS = 16;
export const MAX_SHADOW_VIEWS = MAX_SHADOW_MAPS * 3;

export const LIGHT_TYPES = ['directional', 'point', 'spot', 'area'] as const;
export const TONE_CURVES = ['neutral', 'filmic', 'none', 'pbrNeutral'] as const;

export interface LightPose {
  readonly position: Vec3;
  readonly rotation: Quat;
}

export interface Light {
  readonly type: (typeof LIGHT_TYPES)[number];
  /** Linear, times the intensity. */
  readonly color: Rgb;
  readonly pose: LightPose;
  readonly previousPose: LightPose;
  /** Constant, linear and quadratic. */
  readonly attenuation: Vec3;
  /** 0 for no limit. */
  readonly range: number;
  /** A spot's cosines of its inner and outer angles, or an area light's half width and half height. */
  readonly shape: [number, number];
  /** Its shadow views, finest first. */
  readonly firstShadow: number;
  readonly shadowCount: number;
  /** Whether it hangs from the camera, and so turns with it when the page looks ahead. */
  readonly carried: boolean;
}

export interface ShadowView {
  /** From the world to clip space. */
  readonly matrix: Float64Array;
  /** A texel's width in world units; for a spot or a point, at a distance of 1. */
  readonly texelSize: number;
  /** The map that it is drawn to. */
  readonly map: number;
  /** If it takes only a quarter of that, the quarter's corner, in shares of a side. */
  readonly corner?: readonly [x: number, y: number];
}

/** The sky. Colours are linear. */
export interface Surroundings {
  readonly sky: Rgb;
  readonly horizon: Rgb;
  readonly ground: Rgb;
  /** The id of a panorama that replaces the three colours, or 0. */
  readonly panorama: number;
  /** Whether the panorama holds packed linear light. */
  readonly isHdr: boolean;
  /** Radians about y. */
  readonly rotation: number;
  /** The roughness with which the sky itself is shown. */
  readonly blur: number;
}

/** Opens a camera's spans, and holds for the rest of them. */
export interface LightingSpan extends Span {
  readonly renderer: 'meshes';
  readonly stage: 'lighting';
  readonly lights: Light[];
  readonly shadowViews: ShadowView[];
  readonly shadowMapSize: number;
  readonly ambient: Rgb;
  readonly surroundings: Surroundings;
  readonly environmentIntensity: number;
  /** A packed colour, and the distances between which it closes in. */
  readonly fog?: { readonly color: number; readonly near: number; readonly far: number };
  readonly toneCurve: (typeof TONE_CURVES)[number];
  readonly exposure: number;
}

/** Instances of one geometry and material. */
export interface MeshSpan extends Span {
  readonly renderer: 'meshes';
  readonly stage: 'shadow' | 'opaque' | 'blended';
  /** In the shadow stage, the view that it is drawn into. */
  readonly shadowView: number;
  readonly geometry: number;
  readonly material: Material;
  readonly shader?: ShaderUse;
  /** Whether an odd number of scales is negative, which reverses the winding. */
  readonly mirrored: boolean;
  readonly skinned: boolean;
  /** Whether all back faces are drawn before the front faces, as a translucent, two-sided solid needs. */
  readonly backFirst: boolean;
  readonly segment: number;
  readonly first: number;
  /** The entity of the first instance, by which tools name the draw. */
  entity?: number;
  count: number;
}

export interface SkySpan extends Span {
  readonly renderer: 'meshes';
  readonly stage: 'sky';
}

declare module '../frame' {
  interface CameraView {
    /** Set by the page while meshes draw to a second picture too, which takes their light before the tone curve. */
    readonly keepsLight?: boolean;
  }
}

export type SpatialSpan = LightingSpan | MeshSpan | SkySpan;

/** One of a picture's `uploads`. An id that is already in use gets new contents. */
export interface GeometryUpload {
  readonly id: number;
  readonly geometry: Geometry;
}
