import { splitGraphemes } from 'unicode-segmenter/grapheme';

/** Nothing below the combining marks joins its neighbour, but for CR LF, which no paragraph holds. */
const MAY_JOIN = /[\u0300-\uffff]/;

/** Where each of what a reader sees as characters starts, and lastly where the text ends. */
export function graphemeStarts(text: string): number[] {
  const starts = [0];
  if (MAY_JOIN.test(text))
    for (const { length } of splitGraphemes(text)) starts.push(starts.at(-1)! + length);
  else for (let i = 1; i <= text.length; i++) starts.push(i);
  return starts;
}
