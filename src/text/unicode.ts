// Ranges are spelt out, because what \p{…} matches depends on the engine's version of Unicode.
/* eslint-disable no-control-regex, no-misleading-character-class */

/** Characters that steer shaping, breaking or direction, and show nothing. */
export const IGNORABLE =
  /[\xad\u034f\u061c\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff\u{e0000}-\u{e0fff}]/u;
export const CONTROL = /[\0-\x1f\x7f-\x9f]/;
export const LINE_END = /\r\n|[\n\v\f\r\x85\u2028\u2029]/;
/** Spaces that may hang past the end of a line. */
export const HANGING = /[\t \u1680\u2000-\u2006\u2008-\u200b\u205f\u3000]/;
/** The combining marks of the scripts that the basic shaper serves. */
export const MARK =
  /[\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\u3099\u309a\ufe20-\ufe2f]/;
/** Blocks that were full long ago, so that every engine normalises them alike. */
const STABLE_BLOCKS = /^[\0-\u052f\u1100-\u11ff\u1e00-\u1fff\u200c\u200d\u3041-\u30ff\uac00-\ud7a3]+$/;

/** The grapheme as written, composed or decomposed: whichever a font has all of, the composed one first. */
export function spellingIn(grapheme: string, has: (codePoint: number) => boolean): string | undefined {
  if (grapheme.length === 1 && has(grapheme.charCodeAt(0))) return grapheme;
  const spellings = STABLE_BLOCKS.test(grapheme)
    ? [grapheme.normalize('NFC'), grapheme, grapheme.normalize('NFD')]
    : [grapheme];
  return spellings.find((spelling) =>
    [...spelling].every((character) => has(character.codePointAt(0)!) || IGNORABLE.test(character)),
  );
}

const NEUTRAL = '';
/** A script without an entry below, which the full shaper then tells for itself. */
export const OTHER_SCRIPT = 'Zzzz';

/** Where each script's block starts, in hex. Signs and marks that all scripts share have no name. */
const BLOCKS = (
  '0 41Latn 5b 61Latn 7b c0Latn d7 d8Latn f7 f8Latn 2b9 370Grek 400Cyrl 530Armn 590Hebr 600Arab 700Syrc ' +
  '750Arab 780Thaa 7c0Nkoo 800Zzzz 870Arab 900Deva 964 966Deva 980Beng a00Guru a80Gujr b00Orya b80Taml ' +
  'c00Telu c80Knda d00Mlym d80Sinh e00Thai e80Laoo f00Tibt 1000Mymr 10a0Geor 1100Hang 1200Ethi 13a0Zzzz ' +
  '1780Khmr 1800Mong 18b0Zzzz 1d00Latn 1dc0 1e00Latn 1f00Grek 2000 2c00Zzzz 2c60Latn 2c80Zzzz 2e00 2e80Hani ' +
  '2ff0 3041Kana 3100Bopo 3130Hang 3190 3400Hani a000Zzzz a640Cyrl a6a0Zzzz a720Latn a800Zzzz ac00Hang d800 ' +
  'f900Hani fb00Latn fb13Armn fb1dHebr fb50Arab fe00 fe70Arab feff 10000Zzzz 1d000 1e000Zzzz 1f000 20000Hani e0000'
)
  .split(' ')
  .map((block) => /^([\da-f]+)(.*)/.exec(block)!)
  .map(([, start, script]) => ({ start: parseInt(start, 16), script }));

export function scriptOf(codePoint: number): string {
  const next = BLOCKS.findIndex(({ start }) => start > codePoint);
  return BLOCKS[next - 1]?.script ?? NEUTRAL;
}

/** Their letters join, so spacing them out would tear words apart. */
export const JOINING_SCRIPTS = ['Arab', 'Syrc', 'Nkoo', 'Mong'];

const FULL_SHAPER =
  /[\u0591-\u109f\u1100-\u11ff\u1700-\u1aaf\u1b00-\u1c4f\ua800-\uaaff\uabc0-\uabff\ufb1d-\ufdfb\ufe70-\ufefc\u{10800}-\u{11fff}\u{1e800}-\u{1efff}\u{1f1e6}-\u{1f1ff}\u{1f3fb}-\u{1f3ff}]/u;
/** Currency signs, which many Latin fonts have. */
const BORROWED = /[\u060b\u09f2\u09f3\u0af1\u0bf9\u0e3f\u17db]/;

/** Whether a character belongs to a script that joins, reorders or reads from right to left, or to a sequence of emoji. */
export function needsFullShaper(codePoint: number): boolean {
  const character = String.fromCodePoint(codePoint);
  return FULL_SHAPER.test(character) && !BORROWED.test(character);
}
