import { isEmojiPresentation, isExtendedPictographic } from 'unicode-segmenter/emoji';
import { SPACES, missingBox, nothing, systemEmoji } from '../fonts/stand-ins';
import type { GlyphSource, Typeface } from '../typeface';
import { CONTROL, IGNORABLE, spellingIn } from '../unicode';

const GRINNING_FACE = 0x1f600;

/** What draws a grapheme: the first of the fonts that has all of it, or something in their place. */
export function chooseSource(grapheme: string, faces: readonly Typeface[]): GlyphSource {
  const first = grapheme.codePointAt(0)!;
  if (CONTROL.test(grapheme)) return nothing;
  if (grapheme.length === 1 && first < 0x2000 && faces[0].has(first)) return faces[0];

  const isPictograph =
    isExtendedPictographic(first) || isEmojiPresentation(first) || grapheme.endsWith('\u20e3');
  // A text font's ❤ or 1 is not what a writer means who asks for the emoji.
  const wantsColor = isPictograph && grapheme.includes('\ufe0f');
  const suits = (face: Typeface): boolean =>
    !isPictograph ||
    (!(face.hasPictures && face.has(GRINNING_FACE)) && (!wantsColor || face.has(GRINNING_FACE)));
  const whole = faces.find((face) => suits(face) && spellingIn(grapheme, face.has));
  if (whole) return whole;
  if (isPictograph) return systemEmoji;
  // The letter is worth showing even when no font has its accent.
  const hasFirst = faces.find((face) => face.has(first) || IGNORABLE.test(String.fromCodePoint(first)));
  return hasFirst ?? SPACES.get(grapheme) ?? missingBox;
}
