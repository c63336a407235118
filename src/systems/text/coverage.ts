import { missingBox } from '../../text/fonts/stand-ins';
import { chooseSource } from '../../text/layout/choose-source';
import { graphemeStarts } from '../../text/layout/graphemes';
import type { Typeface } from '../../text/typeface';
import { IGNORABLE, spellingIn } from '../../text/unicode';

/** Which characters a font has. */
export type Coverage = Pick<Typeface, 'has' | 'hasPictures'>;

const IN_DEFAULT_FONT =
  // eslint-disable-next-line no-misleading-character-class
  /[ -~\xa0-\xac\xae-\xffıŒœʻʼˆ˚˜\u0300\u0301\u0303\u0304\u0308\u0309\u0323\u2002\u2009\u200b–—‘’‚“”„•…′″‹›⁄€™↑↓−\ufeff]/;
const MOST_LISTED = 12;

/** Known without its file, which `simulate()` does not load for a text that is never drawn. */
export const DEFAULT_COVERAGE: Coverage = {
  has: (codePoint) => IN_DEFAULT_FONT.test(String.fromCodePoint(codePoint)),
  hasPictures: false,
};

/** The different graphemes of a text that these fonts would draw as boxes, or with a box for an accent. */
export function lackedBy(fonts: readonly Coverage[], text: string): string[] {
  const starts = graphemeStarts(text);
  const graphemes = new Set(starts.slice(1).map((end, i) => text.slice(starts[i], end)));
  return [...graphemes].filter((grapheme) => {
    const source = chooseSource(grapheme, fonts as Typeface[]);
    const font = fonts.find((other) => other === (source as object));
    return font ? !IGNORABLE.test(grapheme) && !spellingIn(grapheme, font.has) : source === missingBox;
  });
}

export function listCharacters(graphemes: readonly string[]): string {
  const code = (character: string): string =>
    `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;
  const listed = graphemes
    .slice(0, MOST_LISTED)
    .map((grapheme) => `${grapheme} (${[...grapheme].map(code).join(' ')})`);
  return (
    listed.join(', ') + (graphemes.length > MOST_LISTED ? ` and ${graphemes.length - MOST_LISTED} more` : '')
  );
}
