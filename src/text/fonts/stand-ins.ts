import { distanceField } from '../field/distance-field';
import type { GlyphImage, Job } from '../glyph-image';
import type { GlyphId, GlyphSource, PathCommand } from '../typeface';

/** A source of one glyph for a whole run, which is then one grapheme. */
function standIn(
  idOf: (grapheme: string) => GlyphId,
  advance: number,
  draw: GlyphSource['draw'],
): GlyphSource {
  const shape: GlyphSource['shape'] = ({ text, from, to }) => [
    { id: idOf(text.slice(from, to)), cluster: from, advance, offsetX: 0, offsetY: 0 },
  ];
  return { shape, draw };
}

function rectangle(left: number, bottom: number, right: number, top: number): PathCommand[] {
  const corners = [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
  return corners.map((values, i) => ({ type: i ? 'L' : 'M', values }));
}

export const BOX_ADVANCE = 0.6;

/** For a character that no font has. A font's own glyph for that is often blank. */
export const missingBox = standIn(
  () => 1,
  BOX_ADVANCE,
  // The inner contour is mirrored, so that it winds the other way.
  () => distanceField([...rectangle(0.08, 0, 0.52, 0.7), ...rectangle(0.46, 0.06, 0.14, 0.64)]),
);

const blank = (advance: number): GlyphSource =>
  standIn(
    () => 1,
    advance,
    () => distanceField([]),
  );

export const nothing: GlyphSource = { ...blank(0), shape: () => [] };

/** For the spaces that fonts often leave out. */
export const SPACES = new Map(
  Object.entries({
    '\u2001\u2003\u3000': 1,
    '\u2000\u2002\u2007': 1 / 2,
    '\u2004': 1 / 3,
    ' \xa0\u2005\u2008': 1 / 4,
    '\u2009\u202f\u205f': 1 / 5,
    '\u2006': 1 / 6,
    '\u200a': 1 / 16,
  }).flatMap(([spaces, advance]) => [...spaces].map((space) => [space, blank(advance)])),
);

/** The same on every system, so that layout never depends on what is installed. */
const EMOJI_ADVANCE = 1.25;
const EMOJI_RESOLUTION = 96;
const EMOJI_FONTS =
  '"Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", "Twemoji Mozilla", sans-serif';
let emojiCanvas: OffscreenCanvasRenderingContext2D | undefined;

export const systemEmoji = standIn((grapheme) => grapheme, EMOJI_ADVANCE, drawEmoji);

function* drawEmoji(emoji: GlyphId): Job<GlyphImage> {
  const resolution = EMOJI_RESOLUTION;
  const advance = EMOJI_ADVANCE * resolution;
  const [left, bottom, width, height] = [-4, -36, advance + 8, 136];
  const context = (emojiCanvas ??= new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  })!);
  context.clearRect(0, 0, width, height);
  context.font = `${resolution}px ${EMOJI_FONTS}`;
  context.textAlign = 'center';
  context.fillStyle = 'white';
  // A sequence that the system does not know comes out as several pictures, which are squeezed to fit.
  context.fillText(String(emoji), width / 2, height + bottom, advance);
  const { data } = context.getImageData(0, 0, width, height);
  for (let i = 0; i < data.length; i++) if (i % 4 < 3) data[i] *= data[i | 3] / 255;
  yield 100_000;
  return { kind: 'picture', width, height, data, resolution, left, bottom, margin: 0 };
}
