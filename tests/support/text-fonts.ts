import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect } from 'vitest';
import { openFont } from '../../src/text/fonts/open-font';
import { layOut } from '../../src/text/layout/layout';
import { placeMarks } from '../../src/text/layout/place-marks';
import { wrap } from '../../src/text/layout/wrap';

const { resolve } = createRequire(import.meta.url);
const fontsource = (family, subset, format = 'woff') =>
  resolve(`@fontsource/${family}/files/${family}-${subset}-400-normal.${format}`);

export const FILES = {
  inter: fontsource('inter', 'latin'),
  interWoff2: fontsource('inter', 'latin', 'woff2'),
  vietnamese: fontsource('inter', 'vietnamese'),
  cyrillic: fontsource('inter', 'cyrillic'),
  variable: resolve('@fontsource-variable/inter/files/inter-latin-wght-normal.woff2'),
  noto: fontsource('noto-sans-sc', 'latin'),
  orbitron: fontsource('orbitron', 'latin'),
  arabic: fontsource('noto-sans-arabic', 'arabic'),
  devanagari: fontsource('noto-sans-devanagari', 'devanagari'),
  chinese: fontsource('noto-sans-sc', 'chinese-simplified'),
  pixel: fontsource('press-start-2p', 'latin'),
};

export const bytesOf = (path) => new Uint8Array(readFileSync(path));
export const open = (path, settings) => openFont(bytesOf(path), settings);

/** Lays a text out at 1000 units to the em, unless another size is given. */
export function lay(text, faces, { size = 1000, maxWidth = 0, ...style } = {}) {
  const defaults = { align: 'left', direction: 'auto', letterSpacing: 0, lineHeight: 0, tabSize: 8 };
  const breakLines = maxWidth ? (paragraph) => wrap(paragraph, maxWidth) : undefined;
  return layOut([{ text, faces: [faces].flat(), size }], { ...defaults, ...style }, breakLines);
}

/** Gives a function that lays a text out as it is drawn, with its combining marks in place. */
export async function drawnLayouts(face) {
  const shaper = await face.loadFullShaper?.();
  return (text, style) => {
    const layout = lay(text, face, style);
    return { ...layout, glyphs: placeMarks(layout.glyphs, [{ text, size: 1000 }], () => shaper) };
  };
}

/** Each glyph's number and place, rounded, for comparing two layouts. */
export const placings = ({ glyphs }) =>
  glyphs.map(({ id, x, y }) => `${id} at ${x.toFixed(2)}, ${y.toFixed(2)}`);

export function finish(job) {
  for (;;) {
    const { done, value } = job.next();
    if (done) return value;
  }
}

/** An outline's left, bottom, right and top, going by the points on it. */
export function boundsOf(outline) {
  const ends = outline.filter(({ values }) => values.length).map(({ values }) => values.slice(-2));
  return [Math.min, Math.max].flatMap((pick) => [0, 1].map((axis) => pick(...ends.map((end) => end[axis]))));
}

/** The same glyphs at the same distances from each other, but for a variable font's rounding. */
export function expectAlike(actual, expected) {
  expect(actual.glyphs.map(({ id }) => id)).toEqual(expected.glyphs.map(({ id }) => id));
  const steps = ({ glyphs }) => glyphs.flatMap(({ x, y }, i) => [x - (glyphs[i - 1]?.x ?? 0), y]);
  const wanted = steps(expected);
  steps(actual).forEach((step, i) => expect(Math.abs(step - wanted[i])).toBeLessThan(1.01));
}
