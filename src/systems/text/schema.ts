import { type Field, color, data, f32, oneOf, string } from '../../ecs/fields';
import type { Columns } from '../../ecs/schema';
import { checkOptions, describe, usageError } from '../../errors';
import { type Color, packColor } from '../../math/color';
import { type AssetRef, type Assets, asset } from '../core/assets/assets';
import type { World } from '../core/world';
import { blendField } from '../core/quads/quad-writer';

/** A stretch of text with a style of its own. What it leaves out is as in its `Text`. */
export interface TextSpan<FontRef = AssetRef<'font'>, IconRef = AssetRef<'image' | 'sheet'>> {
  text: string;
  color?: Color;
  font?: FontRef;
  size?: number;
  /** An image or a sheet to draw in place of the text, as high as `size`. Screen readers still get the text. */
  icon?: IconRef;
  /** The sheet's frame, by name or number. */
  frame?: string | number;
}

/** A span that is a picture, and so needs no text. */
export type IconSpan = Partial<TextSpan> & Required<Pick<TextSpan, 'icon'>>;

type StoredSpan = TextSpan<string, string>;

export const ALIGNS = ['start', 'left', 'center', 'right', 'end'] as const;
export const DIRECTIONS = ['auto', 'ltr', 'rtl'] as const;

const fontField = asset('font');

/** The name of an asset, which must be an image or a sheet. */
export function pictureName(assets: Assets, picture: AssetRef<'image' | 'sheet'>): string {
  const isSheet = assets.declared[assets.code(picture) - 1][1].kind === 'sheet';
  return assets.nameOf(assets.code(picture, isSheet ? 'sheet' : 'image'))!;
}

/** Checks each span, and stores its assets by name. */
export const spansField: Field<readonly (TextSpan | IconSpan)[], StoredSpan[], StoredSpan[][]> = {
  ...data<StoredSpan[]>([]),
  encode(spans, world) {
    if (!Array.isArray(spans)) throw usageError(`${describe(spans)} is not a list. Give [{ text: '…' }].`);
    return spans.map((span: TextSpan) => {
      const text = span?.text ?? (span?.icon ? '' : undefined);
      if (typeof text !== 'string') throw usageError(`A span has no text. Give { text: '…' }.`);
      checkOptions('span', span, ['text', 'color', 'font', 'size', 'icon', 'frame']);
      const stored: StoredSpan = { text };
      if (span.icon != null) stored.icon = pictureName((world as World).assets, span.icon);
      if (span.frame !== undefined) stored.frame = span.frame;
      if (span.color !== undefined) packColor((stored.color = span.color));
      if (span.font != null)
        stored.font = fontField.decode(fontField.encode(span.font, world) as never, world)!;
      if (span.size !== undefined) stored.size = f32().encode(span.size, world) as number;
      return stored;
    });
  },
};

export const textSchema = {
  /** Shown as it is: nothing in it is markup. */
  text: string(),
  /** More text after `text`, each with its own colour, font or size. */
  spans: spansField,
  /** Null is the default font. */
  font: fontField,
  /** The em, in world units. */
  size: f32(24),
  color: color(),
  /** Of the lines within the box. The start is the left, or the right in a right-to-left paragraph. */
  align: oneOf(ALIGNS),
  /** By default each paragraph reads as its first letter does. */
  direction: oneOf(DIRECTIONS),
  /** The point of the text's box that lies at the entity's position, from 0 (left, bottom) to 1 (right, top). */
  anchorX: f32(0.5),
  anchorY: f32(0.5),
  /** World units. */
  letterSpacing: f32(),
  /** A multiple of `size`; 0 is the font's own. */
  lineHeight: f32(),
  /** World units at which lines wrap; 0 is never. */
  maxWidth: f32(),
  /** Spaces between tab stops. */
  tabSize: f32(8),
  /** World units outside the letters. With `shadowBlur`, it reaches at most 3/16 of `size`. */
  outline: f32(),
  outlineColor: color('black'),
  /** World units, with y up. There is a shadow once it is moved or blurred. */
  shadowX: f32(),
  shadowY: f32(),
  shadowBlur: f32(),
  shadowColor: color('#000000a0'),
  blend: blendField,
};

export type TextColumns = Columns<typeof textSchema>;
