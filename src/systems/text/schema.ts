import { type Field, color, data, f32, oneOf, string } from '../../ecs/fields';
import type { Columns } from '../../ecs/schema';
import { checkOptions, describe, usageError } from '../../errors';
import { type Color, packColor } from '../../math/color';
import { type AssetRef, asset } from '../core/assets/assets';
import { blendField } from '../core/quads/quad-writer';

/** A stretch of text with a style of its own. What it leaves out is as in its `Text`. */
export interface TextSpan<FontRef = AssetRef<'font'>> {
  text: string;
  color?: Color;
  font?: FontRef;
  size?: number;
}

export const ALIGNS = ['start', 'left', 'center', 'right', 'end'] as const;
export const DIRECTIONS = ['auto', 'ltr', 'rtl'] as const;

const fontField = asset('font');

/** Checks each span, and stores its font by name. */
const spansField: Field<readonly TextSpan[], TextSpan<string>[], TextSpan<string>[][]> = {
  ...data<TextSpan<string>[]>([]),
  encode(spans, world) {
    if (!Array.isArray(spans)) throw usageError(`${describe(spans)} is not a list. Give [{ text: '…' }].`);
    return spans.map((span: TextSpan) => {
      if (typeof span?.text !== 'string') throw usageError(`A span has no text. Give { text: '…' }.`);
      checkOptions('span', span, ['text', 'color', 'font', 'size']);
      const stored: TextSpan<string> = { text: span.text };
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
