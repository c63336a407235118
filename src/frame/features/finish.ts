import type { Rgb } from '../../math/linear-color';

/** What glTF's material extensions add to the metallic-roughness model. Colours are in linear light. */
export interface Finish {
  /** The index of refraction, which sets how much a non-metal reflects, and how far glass bends light. */
  readonly ior: number;
  /** From 0 to 1; multiplies all that a non-metal reflects. */
  readonly specularIntensity: number;
  readonly specularColor: Rgb;
  /** From 0 to 1: a clear layer of varnish, with reflections of its own. */
  readonly clearcoat: number;
  readonly clearcoatRoughness: number;
  readonly clearcoatNormalScale: number;
  readonly sheenColor: Rgb;
  readonly sheenRoughness: number;
  /** From 0 to 1: the share of light that passes through, tinted by the colour and blurred by the roughness. */
  readonly transmission: number;
  /** How far light travels inside, in the geometry's units. At 0 it is a thin sheet, which bends nothing. */
  readonly thickness: number;
  readonly attenuationColor: Rgb;
  /** The distance inside, in world units, after which white light has `attenuationColor`; 0 for never. */
  readonly attenuationDistance: number;
}

export const DEFAULT_FINISH: Finish = {
  ior: 1.5,
  specularIntensity: 1,
  specularColor: [1, 1, 1],
  clearcoat: 0,
  clearcoatRoughness: 0,
  clearcoatNormalScale: 1,
  sheenColor: [0, 0, 0],
  sheenRoughness: 0.5,
  transmission: 0,
  thickness: 0,
  attenuationColor: [1, 1, 1],
  attenuationDistance: 0,
};

export const FINISH_FIELDS = Object.keys(DEFAULT_FINISH) as (keyof Finish)[];

/** The most important first. */
export const FINISH_MAPS = [
  'transmission',
  'clearcoat',
  'sheenColor',
  'specularColor',
  'specularIntensity',
  'thickness',
  'clearcoatRoughness',
  'sheenRoughness',
  'clearcoatNormal',
] as const;

/** Whether a material needs the shader for these. Others have none of the fields, so that frames stay small. */
export function hasFinish(material: Partial<Finish>): material is Finish {
  return material.ior !== undefined;
}
