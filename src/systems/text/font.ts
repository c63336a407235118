import { type AssetOptions, type AssetSource, type FileSource, fileAsset } from '../../assets/source';
import { checkOptions, choose, describe, usageError } from '../../errors';
import { MAX_PIXEL_SIZE } from '../../text/field/bitmap';
import { loadPart } from '../../text/load-part';
import type { FontSettings, LineMetrics, Typeface } from '../../text/typeface';
import type { AssetRef } from '../core/assets/assets';

/** A loaded font. Its lengths are in ems. */
export interface Font extends LineMetrics {
  /** The characters that it has, in ascending order. */
  readonly codePoints: Readonly<Uint32Array>;
  /** @internal */
  readonly face: Typeface;
  /** @internal */
  readonly fallbacks: readonly AssetRef<'font'>[];
}

/** What `font` declares. */
export type FontAsset = AssetSource<'font', Font>;

/** The options of `font`. */
export interface FontOptions extends AssetOptions, FontSettings {
  /** Others of the game's fonts, to try in turn for a character that this one lacks. */
  readonly fallbacks?: readonly AssetRef<'font'>[];
}

const SHAPERS = ['auto', 'basic', 'full'];

const isWhole = (value: unknown, max: number): boolean =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) <= max;

const byTag = (type: string) => (value: unknown) =>
  typeof value === 'object' &&
  !Array.isArray(value) &&
  Object.entries(value ?? { null: null }).every(([tag, entry]) => tag.length === 4 && typeof entry === type);

/** Each option's test, and what to give instead. */
const RULES: Record<string, [(value: unknown) => boolean, string]> = {
  weight: [Number.isFinite, 'a number, such as 700'],
  variations: [byTag('number'), 'numbers by four-letter axis, such as { wdth: 75 }'],
  features: [byTag('boolean'), 'booleans by four-letter feature, such as { tnum: true }'],
  language: [(value) => typeof value === 'string', "a language tag, such as 'ja'"],
  pixelSize: [(value) => isWhole(value, MAX_PIXEL_SIZE), `a whole number from 0 to ${MAX_PIXEL_SIZE}`],
  index: [(value) => isWhole(value, Infinity), 'a whole number from 0'],
  fallbacks: [Array.isArray, 'an array of fonts'],
};

async function open(bytes: Uint8Array, { fallbacks = [], ...settings }: FontOptions): Promise<Font> {
  const face = await (
    await loadPart('the font parser', import('../../text/fonts/open-font'))
  ).openFont(bytes, settings);
  const { ascent, descent, lineGap, codePoints } = face;
  return { ascent, descent, lineGap, codePoints, face, fallbacks };
}

/** A TTF, OTF, TTC, WOFF or WOFF2 file. */
export function font(file: FileSource, options: FontOptions = {}): FontAsset {
  checkOptions('font', options, [...Object.keys(RULES), 'shaper', 'lazy']);
  choose('shaper', options.shaper ?? 'auto', SHAPERS);
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined || !RULES[key] || RULES[key][0](value)) continue;
    throw usageError(`A font's \`${key}\` is ${describe(value)}. Give ${RULES[key][1]}.`);
  }
  return fileAsset('font', file, options, (bytes) => open(bytes, options));
}

/**
 * Inter's Latin letters, in which text without a font is drawn. List it among the game's assets to measure such
 * text, or to make it another font's fallback.
 */
export const defaultFont: FontAsset = {
  kind: 'font',
  origin: "Tandem's own files",
  lazy: false,
  async load() {
    const { default: inter } = await loadPart('its file', import('../../text/fonts/inter'));
    // Its contextual forms would take HarfBuzz, and turn "3x3" and "*NEW*" into mathematics.
    return open(inter.bytes(), { features: { calt: false } });
  },
};
