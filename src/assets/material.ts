import { checkOptions, choose, describe, usageError } from '../errors';
import {
  BLEND_FACTORS,
  type BlendFactor,
  DEFAULT_MATERIAL,
  DEPTH_TESTS,
  MAP_NAMES,
  type MapName,
  type Material,
  type TextureMap,
} from '../frame/features/material';
import { type Color, packColor } from '../math/color';
import { linearRgb } from '../math/linear-color';
import { FINISH_OPTIONS, type FinishOptions, buildFinish } from './finish';
import type { ImageAsset } from './image';
import type { AssetSource } from './source';

/** One of the game's image assets, or its name. */
export type MapImage = ImageAsset | string;

type Settings<Key extends keyof Material> = { readonly [K in Key]?: Material[K] };

/** The options of `unlit`. */
export interface UnlitOptions extends Settings<
  'opacity' | 'alphaCutoff' | 'doubleSided' | 'depthTest' | 'depthWrite' | 'depthBias' | 'pointSize' | 'fog'
> {
  /** Multiplies the map, the vertex colours and the mesh's own colour. */
  readonly color?: Color;
  readonly colorMap?: MapImage | null;
  /** For all maps. Repeating needs images with `wrap: 'repeat'`. */
  readonly uvScale?: readonly [number, number];
  readonly uvOffset?: readonly [number, number];
  /** By default `blend` if the material is translucent or has `blend`, and otherwise `opaque`. */
  readonly alphaMode?: Material['alphaMode'];
  /** A name, or the factors for the premultiplied source and for the destination. */
  readonly blend?: keyof typeof NAMED_BLENDS | readonly [BlendFactor, BlendFactor];
}

interface LitOptions extends UnlitOptions, Settings<'normalScale' | 'heightScale' | 'occlusionStrength'> {
  readonly emissive?: Color;
  readonly emissiveIntensity?: number;
  readonly emissiveMap?: MapImage | null;
  /** Green points up the image. */
  readonly normalMap?: MapImage | null;
  /** White is the surface, and black lies `heightScale` texture widths below it. */
  readonly heightMap?: MapImage | null;
  readonly occlusionMap?: MapImage | null;
}

/** The options of `phong`. */
export interface PhongOptions extends LitOptions, Settings<'shininess'> {
  readonly ambient?: Color;
  readonly specular?: Color;
  readonly specularMap?: MapImage | null;
}

/** The options of `pbr`. */
export interface PbrOptions extends LitOptions, FinishOptions, Settings<'metallic' | 'roughness'> {
  /** Its blue multiplies `metallic`, and its green `roughness`; with this map, both default to 1. */
  readonly metalRoughnessMap?: MapImage | null;
  /** Its alpha multiplies the glossiness, which is 1 less `roughness`. */
  readonly glossinessMap?: MapImage | null;
}

export type MaterialOptions = PhongOptions & PbrOptions;

export interface MaterialRecipe {
  readonly shading: Material['shading'];
  readonly options: MaterialOptions;
}

/** What `pbr`, `phong` and `unlit` declare. */
export type MaterialAsset = AssetSource<'material', MaterialRecipe>;

const NAMED_BLENDS = {
  normal: ['one', 'oneMinusSrcAlpha'],
  additive: ['one', 'one'],
  multiply: ['dstColor', 'oneMinusSrcAlpha'],
} as const;

const UNLIT =
  'color colorMap opacity uvScale uvOffset alphaMode alphaCutoff blend doubleSided depthTest depthWrite depthBias pointSize fog';
const LIT = `${UNLIT} emissive emissiveIntensity emissiveMap normalMap normalScale heightMap heightScale occlusionMap occlusionStrength`;
const OPTION_NAMES = {
  unlit: UNLIT,
  phong: `${LIT} ambient specular specularMap shininess`,
  pbr: `${LIT} metallic roughness metalRoughnessMap glossinessMap ${FINISH_OPTIONS.join(' ')}`,
};

export const optionNames = (shading: Material['shading']): string[] => OPTION_NAMES[shading].split(' ');

function declare(shading: Material['shading'], options: MaterialOptions): MaterialAsset {
  const recipe = { shading, options };
  buildMaterial(recipe, () => 0);
  return { kind: 'material', origin: `${shading}()`, lazy: false, load: async () => recipe };
}

/** Shows its colours as they are, whatever the light. */
export function unlit(options: UnlitOptions = {}): MaterialAsset {
  return declare('unlit', options);
}

/** Ambient, diffuse and specular light. */
export function phong(options: PhongOptions = {}): MaterialAsset {
  return declare('phong', options);
}

/** The metallic-roughness model, as in glTF. */
export function pbr(options: PbrOptions = {}): MaterialAsset {
  return declare('pbr', options);
}

/** `textureOf` gives an image's id, or 0 while it is not ready, in which case the map is left out. */
export function buildMaterial(
  { shading, options }: MaterialRecipe,
  textureOf: (image: MapImage) => number,
): Material {
  checkOptions(shading, options, optionNames(shading));
  const settings: Record<string, unknown> = options.metalRoughnessMap ? { metallic: 1, roughness: 1 } : {};
  for (const [key, value] of Object.entries(options)) {
    const kind = key === 'depthWrite' ? 'boolean' : typeof DEFAULT_MATERIAL[key as keyof Material];
    if (value === undefined || (kind !== 'number' && kind !== 'boolean')) continue;
    if (typeof value !== kind)
      throw usageError(`The material's ${key} is ${describe(value)}. Give a ${kind}.`);
    settings[key] = value;
  }
  for (const key of ['color', 'ambient', 'specular'] as const) {
    if (options[key] !== undefined) settings[key] = linearRgb(packColor(options[key]));
  }

  const { uvScale = [1, 1], uvOffset = [0, 0], blend = 'normal', depthTest = 'lessEqual' } = options;
  const transform: TextureMap['transform'] = [uvScale[0], 0, uvOffset[0], 0, uvScale[1], uvOffset[1]];
  const maps: Partial<Record<MapName, TextureMap>> = {};
  for (const name of MAP_NAMES) {
    const image = options[`${name}Map`];
    const texture = image ? textureOf(image) : 0;
    if (texture) maps[name] = { texture, uvSet: 0, transform };
  }
  const opacity = (options.opacity ?? 1) * ((packColor(options.color ?? 'white') >>> 24) / 255);
  const alphaMode = options.alphaMode ?? (opacity < 1 || options.blend ? 'blend' : 'opaque');
  const emissive = packColor(options.emissive ?? (maps.emissive ? 'white' : 'black'));
  return {
    ...DEFAULT_MATERIAL,
    ...settings,
    ...buildFinish(options),
    shading,
    maps,
    opacity,
    emissive: linearRgb(emissive, options.emissiveIntensity),
    alphaMode: choose('alphaMode', alphaMode, ['opaque', 'mask', 'blend']),
    depthTest: choose('depthTest', depthTest, DEPTH_TESTS),
    blend:
      typeof blend === 'string'
        ? NAMED_BLENDS[choose('blend', blend, Object.keys(NAMED_BLENDS))]
        : [choose('blend factor', blend[0], BLEND_FACTORS), choose('blend factor', blend[1], BLEND_FACTORS)],
  };
}
