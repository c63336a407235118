import type { GLTF } from '@gltf-transform/core';
import { DEFAULT_FINISH, FINISH_FIELDS, FINISH_MAPS, type Finish } from '../../../frame/features/finish';
import { extensionOf, number, numbers } from './fields';

type FinishMap = (typeof FINISH_MAPS)[number];

export const FINISH_EXTENSIONS = ['clearcoat', 'ior', 'sheen', 'specular', 'transmission', 'volume'].map(
  (name) => `KHR_materials_${name}`,
);

/** Where the file's name is not simply ours with `Factor` or `Texture` after it. */
const FACTORS: Partial<Record<keyof Finish, string>> = {
  ior: 'ior',
  specularIntensity: 'specularFactor',
  attenuationColor: 'attenuationColor',
  attenuationDistance: 'attenuationDistance',
};

/** A material's extensions for glass, varnish and cloth, or nothing if it has none. */
export function readFinish(
  source: GLTF.IMaterial,
): { values: Finish; maps: Record<FinishMap, GLTF.ITextureInfo | undefined> } | undefined {
  const found = FINISH_EXTENSIONS.flatMap((name) => extensionOf<object>(source, name) ?? []);
  if (!found.length) return undefined;
  // No two of them use one name.
  const all: Record<string, unknown> = Object.assign({ sheenRoughnessFactor: 0 }, ...found);
  const texture = (name: string): GLTF.IMaterialNormalTextureInfo | undefined =>
    all[`${name}Texture`] as GLTF.IMaterialNormalTextureInfo | undefined;
  const entries = FINISH_FIELDS.map((key) => {
    const name = FACTORS[key] ?? `${key}Factor`;
    const given = key === 'clearcoatNormalScale' ? texture('clearcoatNormal')?.scale : all[name];
    const otherwise = DEFAULT_FINISH[key];
    // Some exporters write the largest double for "no attenuation".
    if (key === 'attenuationDistance' && (given as number) > 1e30) return [key, 0];
    return [
      key,
      typeof otherwise === 'number' ? number(given, otherwise, name) : numbers(given, otherwise, name),
    ];
  });
  const maps = FINISH_MAPS.map((name) => [name, texture(name === 'specularIntensity' ? 'specular' : name)]);
  return { values: Object.fromEntries(entries) as Finish, maps: Object.fromEntries(maps) };
}
