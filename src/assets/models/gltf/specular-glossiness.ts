import type { GLTF } from '@gltf-transform/core';
import { extensionOf, number } from './fields';

export const SPECULAR_GLOSSINESS = 'KHR_materials_pbrSpecularGlossiness';

interface SpecularGlossiness {
  readonly diffuseFactor?: number[];
  readonly diffuseTexture?: GLTF.ITextureInfo;
  readonly specularFactor?: number[];
  readonly glossinessFactor?: number;
  readonly specularGlossinessTexture?: GLTF.ITextureInfo;
}

/**
 * Restates a specular-glossiness material as metallic-roughness, with no loss. An index of refraction of 0 stands
 * for infinity, at which the specular colour is the reflectance itself. Any other material is returned as it is.
 */
export function asMetalRough(
  source: GLTF.IMaterial,
): GLTF.IMaterial & { glossinessTexture?: GLTF.ITextureInfo } {
  const old = extensionOf<SpecularGlossiness>(source, SPECULAR_GLOSSINESS);
  if (!old) return source;
  return {
    ...source,
    glossinessTexture: old.specularGlossinessTexture,
    pbrMetallicRoughness: {
      baseColorFactor: old.diffuseFactor,
      baseColorTexture: old.diffuseTexture,
      metallicFactor: 0,
      roughnessFactor: 1 - number(old.glossinessFactor, 1, 'glossinessFactor'),
    },
    extensions: {
      ...source.extensions,
      KHR_materials_ior: { ior: 0 },
      KHR_materials_specular: {
        specularColorFactor: old.specularFactor,
        specularColorTexture: old.specularGlossinessTexture,
      },
    },
  };
}
