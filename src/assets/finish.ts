import { describe, usageError } from '../errors';
import { DEFAULT_FINISH, FINISH_FIELDS, FINISH_MAPS, type Finish } from '../frame/features/finish';
import { type Color, packColor } from '../math/color';
import { linearRgb } from '../math/linear-color';
import type { ImageAsset } from './image';

type ColorField = 'specularColor' | 'sheenColor' | 'attenuationColor';

/** The options of `pbr` for glass, varnish and cloth. Each map multiplies its value, which then defaults to 1. */
export interface FinishOptions extends Partial<Omit<Finish, ColorField>> {
  /** Tints what a non-metal reflects head on. */
  readonly specularColor?: Color;
  /** A soft glow at grazing angles, as on velvet. Black is none. */
  readonly sheenColor?: Color;
  /** What white light has become after `attenuationDistance` inside. */
  readonly attenuationColor?: Color;
  /** In its alpha. */
  readonly specularIntensityMap?: ImageAsset | string | null;
  readonly specularColorMap?: ImageAsset | string | null;
  /** In its red. */
  readonly clearcoatMap?: ImageAsset | string | null;
  /** In its green. */
  readonly clearcoatRoughnessMap?: ImageAsset | string | null;
  readonly clearcoatNormalMap?: ImageAsset | string | null;
  readonly sheenColorMap?: ImageAsset | string | null;
  /** In its alpha. */
  readonly sheenRoughnessMap?: ImageAsset | string | null;
  /** In its red. */
  readonly transmissionMap?: ImageAsset | string | null;
  /** In its green. */
  readonly thicknessMap?: ImageAsset | string | null;
}

export const FINISH_OPTIONS = [...FINISH_FIELDS, ...FINISH_MAPS.map((name) => `${name}Map` as const)];

/** The finish that these options make of `base`, or nothing if they name none of it. */
export function buildFinish(options: FinishOptions, base: Partial<Finish> = {}): Finish | undefined {
  if (!FINISH_OPTIONS.some((key) => options[key] != null)) return undefined;
  const entries = FINISH_FIELDS.map((key) => {
    const given = options[key];
    const isColor = key.endsWith('Color');
    const mapped = options[`${key}Map` as keyof FinishOptions] ? (isColor ? [1, 1, 1] : 1) : undefined;
    if (given === undefined) return [key, mapped ?? base[key] ?? DEFAULT_FINISH[key]];
    if (isColor) return [key, linearRgb(packColor(given))];
    const least = key === 'ior' ? 1 : key === 'clearcoatNormalScale' ? -Infinity : 0;
    if (typeof given === 'number' && given >= least && (given < Infinity || key === 'attenuationDistance'))
      return [key, given];
    const bound = least < 0 ? '' : ` of at least ${least}`;
    throw usageError(`The material's ${key} is ${describe(given)}. Give a finite number${bound}.`);
  });
  return Object.fromEntries(entries) as Finish;
}
