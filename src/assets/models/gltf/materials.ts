import type { GLTF } from '@gltf-transform/core';
import { describe } from '../../../errors';
import {
  DEFAULT_MATERIAL,
  type MapName,
  type Material,
  type TextureMap,
} from '../../../frame/features/material';
import type { Sampling } from '../../../frame/media';
import type { Rgb } from '../../../math/linear-color';
import { cos, sin } from '../../../math/trigonometry';
import { allInOrder } from '../../files/all-in-order';
import { damaged, extensionOf, item, number, numbers } from './fields';
import { readFinish } from './finish';
import { type GltfFile, pathOf } from './gltf-file';
import { asMetalRough } from './specular-glossiness';

export interface GltfMaterial {
  readonly material: Material;
  /** The numbers of the TEXCOORD attributes that its geometry's two UV sets must come from. */
  readonly uvSets: readonly number[];
}

interface TextureTransform {
  readonly offset?: number[];
  readonly rotation?: number;
  readonly scale?: number[];
  readonly texCoord?: number;
}

const NEAREST = 9728;
const LINEAR = 9729;
const WRAPS: Record<number, Sampling['wrap']> = { 33071: 'clamp', 33648: 'mirror' };
const ALPHA_MODES = ['opaque', 'mask', 'blend'] as const;

const transformOf = (info: GLTF.ITextureInfo): TextureTransform =>
  extensionOf(info, 'KHR_texture_transform') ?? {};
const uvSetOf = (info: GLTF.ITextureInfo): number => transformOf(info).texCoord ?? info.texCoord ?? 0;

/** Without an index, glTF's default material. */
export async function readMaterial(file: GltfFile, index: number | undefined): Promise<GltfMaterial> {
  const source = asMetalRough(index === undefined ? {} : item(file.json.materials, index, 'material'));
  const { pbrMetallicRoughness: pbr = {}, normalTexture, occlusionTexture } = source;
  const isUnlit = !!extensionOf(source, 'KHR_materials_unlit');
  const finish = isUnlit ? undefined : readFinish(source);
  const litMaps = {
    normal: normalTexture,
    metalRoughness: pbr.metallicRoughnessTexture,
    glossiness: source.glossinessTexture,
    emissive: source.emissiveTexture,
    occlusion: occlusionTexture,
    ...finish?.maps,
  };
  const wanted = Object.entries({ color: pbr.baseColorTexture, ...(isUnlit ? {} : litMaps) }).filter(
    (entry): entry is [MapName, GLTF.ITextureInfo] => !!entry[1],
  );
  const usedSets = [...new Set(wanted.map(([, info]) => uvSetOf(info)))];
  const uvSets = usedSets.every((set) => set < 2) ? [0, 1] : usedSets.slice(0, 2);
  if (usedSets.length > 2) file.files.warn('Maps that need a third UV set in one material are left out.');
  const kept = wanted.filter(([, info]) => uvSets.includes(uvSetOf(info)));
  const maps = await allInOrder(kept.map(([name, info]) => readMap(file, name, info, uvSets)));

  const alphaMode = ALPHA_MODES.find((mode) => mode.toUpperCase() === (source.alphaMode ?? 'OPAQUE'));
  if (!alphaMode)
    throw damaged(`its material ${index} has the unknown alphaMode ${describe(source.alphaMode)}`);
  const [red, green, blue, opacity] = numbers(pbr.baseColorFactor, [1, 1, 1, 1], 'baseColorFactor');
  const glow = extensionOf<{ emissiveStrength?: number }>(source, 'KHR_materials_emissive_strength');
  const strength = isUnlit ? 0 : number(glow?.emissiveStrength, 1, 'emissiveStrength');
  const emissive = numbers(source.emissiveFactor, [0, 0, 0], 'emissiveFactor').map((part) => part * strength);
  const material: Material = {
    ...DEFAULT_MATERIAL,
    ...finish?.values,
    shading: isUnlit ? 'unlit' : 'pbr',
    color: [red, green, blue],
    opacity,
    emissive: numbers<Rgb>(emissive, [0, 0, 0], 'emissiveFactor times its strength'),
    metallic: number(pbr.metallicFactor, 1, 'metallicFactor'),
    roughness: number(pbr.roughnessFactor, 1, 'roughnessFactor'),
    normalScale: number(normalTexture?.scale, 1, "normal map's scale"),
    occlusionStrength: number(occlusionTexture?.strength, 1, "occlusion map's strength"),
    maps: Object.fromEntries(maps.flatMap((map, i) => (map.texture ? [[kept[i][0], map]] : []))),
    alphaMode,
    alphaCutoff: number(source.alphaCutoff, 0.5, 'alphaCutoff'),
    doubleSided: !!source.doubleSided,
  };
  return { material, uvSets };
}

async function readMap(
  file: GltfFile,
  name: MapName,
  info: GLTF.ITextureInfo,
  uvSets: number[],
): Promise<TextureMap> {
  const change = transformOf(info);
  const [x, y] = numbers(change.offset, [0, 0], "texture's offset");
  const [width, height] = numbers(change.scale, [1, 1], "texture's scale");
  const angle = number(change.rotation, 0, "texture's rotation");
  return {
    texture: await readTexture(file, info.index, /color$|emissive|glossiness/i.test(name)),
    uvSet: uvSets.indexOf(uvSetOf(info)) as 0 | 1,
    transform: [cos(angle) * width, sin(angle) * height, x, -sin(angle) * width, cos(angle) * height, y],
  };
}

function readTexture(file: GltfFile, index: number, isColor: boolean): Promise<number> {
  const { textures, images, samplers } = file.json;
  const texture = item(textures, index, 'texture');
  const source =
    extensionOf<GLTF.ITexture>(texture, 'EXT_texture_webp')?.source ??
    texture.source ??
    extensionOf<GLTF.ITexture>(texture, 'EXT_texture_avif')?.source ??
    extensionOf<GLTF.ITexture>(texture, 'KHR_texture_basisu')?.source;
  const { uri, bufferView, name } = item(images, source, 'image');
  const sampler = texture.sampler === undefined ? {} : item(samplers, texture.sampler, 'sampler');
  // The library renames data URIs like this.
  const isExternal = uri && !/^__\w{6}\./.test(uri);
  return file.files.texture(
    isExternal ? pathOf(uri) : `${source}${name ? ` (${name})` : ''}`,
    () => (bufferView === undefined ? file.resource(uri) : file.bufferView(bufferView)),
    {
      content: isColor ? 'surface' : 'data',
      filter: sampler.magFilter === NEAREST ? 'nearest' : 'linear',
      mipmaps: sampler.minFilter !== NEAREST && sampler.minFilter !== LINEAR,
      wrap: WRAPS[sampler.wrapS!] ?? 'repeat',
      wrapY: WRAPS[sampler.wrapT!] ?? 'repeat',
    },
  );
}
