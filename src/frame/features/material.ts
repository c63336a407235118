import type { Rgb } from '../../math/linear-color';
import { FINISH_MAPS, type Finish } from './finish';

export const MAP_NAMES = [
  'color',
  'normal',
  'height',
  'emissive',
  'occlusion',
  'specular',
  'metalRoughness',
  'glossiness',
  ...FINISH_MAPS,
] as const;
export type MapName = (typeof MAP_NAMES)[number];

export const BLEND_FACTORS = [
  ...(['zero', 'one', 'srcColor', 'oneMinusSrcColor', 'dstColor', 'oneMinusDstColor'] as const),
  ...(['srcAlpha', 'oneMinusSrcAlpha', 'dstAlpha', 'oneMinusDstAlpha'] as const),
];
export type BlendFactor = (typeof BLEND_FACTORS)[number];

export const DEPTH_TESTS = [
  'lessEqual',
  'less',
  'equal',
  'greaterEqual',
  'greater',
  'notEqual',
  'always',
  'never',
] as const;
export type DepthTest = (typeof DEPTH_TESTS)[number];

export interface TextureMap {
  readonly texture: number;
  readonly uvSet: 0 | 1;
  /** Rows of the affine map from a vertex's coordinates to the texture's: u' = a u + b v + c, then v'. */
  readonly transform: readonly [number, number, number, number, number, number];
}

/** A surface as the renderer takes it. Colours are in linear light. It has all of a finish, or none. */
export interface Material extends Partial<Finish> {
  readonly shading: 'unlit' | 'phong' | 'pbr';
  readonly color: Rgb;
  readonly opacity: number;
  readonly emissive: Rgb;
  /** Phong: the shares of ambient and of highlights that it reflects. `ambient` multiplies the colour. */
  readonly ambient: Rgb;
  readonly specular: Rgb;
  readonly shininess: number;
  readonly metallic: number;
  readonly roughness: number;
  readonly normalScale: number;
  /** The depth of the height map's black below its white, in texture widths. */
  readonly heightScale: number;
  readonly occlusionStrength: number;
  /** Metal is in the blue channel and roughness in green; height and occlusion are in red. */
  readonly maps: Readonly<Partial<Record<MapName, TextureMap>>>;
  readonly alphaMode: 'opaque' | 'mask' | 'blend';
  readonly alphaCutoff: number;
  /** For the source, which is premultiplied, and the destination. */
  readonly blend: readonly [BlendFactor, BlendFactor];
  readonly doubleSided: boolean;
  readonly depthTest: DepthTest;
  /** By default, true unless the material blends. */
  readonly depthWrite?: boolean;
  /** Above 0 pulls towards the camera, for decals; 1 is about the least that works. */
  readonly depthBias: number;
  /** CSS pixels. */
  readonly pointSize: number;
  readonly fog: boolean;
}

export const DEFAULT_MATERIAL: Material = {
  shading: 'pbr',
  color: [1, 1, 1],
  opacity: 1,
  emissive: [0, 0, 0],
  ambient: [1, 1, 1],
  specular: [0.25, 0.25, 0.25],
  shininess: 32,
  metallic: 0,
  roughness: 0.6,
  normalScale: 1,
  heightScale: 0.04,
  occlusionStrength: 1,
  maps: {},
  alphaMode: 'opaque',
  alphaCutoff: 0.5,
  blend: ['one', 'oneMinusSrcAlpha'],
  doubleSided: false,
  depthTest: 'lessEqual',
  depthBias: 0,
  pointSize: 3,
  fog: true,
};
