import inter from '@fontsource/inter/files/inter-latin-400-normal.woff?url';
import variable from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url';
import arabic from '@fontsource/noto-sans-arabic/files/noto-sans-arabic-arabic-400-normal.woff2?url';
import devanagari from '@fontsource/noto-sans-devanagari/files/noto-sans-devanagari-devanagari-400-normal.woff2?url';
import chinese from '@fontsource/noto-sans-sc/files/noto-sans-sc-chinese-simplified-400-normal.woff?url';
import pixel from '@fontsource/press-start-2p/files/press-start-2p-latin-400-normal.woff?url';

import { Font, Glyph, Path } from 'opentype.js/dist/opentype.mjs';

export const URLS = { inter, variable, arabic, devanagari, chinese, pixel };

/** The box around the pixels that pass the test, from the canvas's centre, and how many there are. */
export function inkBounds(picture, isInk = ([red]) => red >= 128) {
  const box = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity, count: 0 };
  picture.each((rgb, x, y) => {
    if (!isInk(rgb, x, y)) return;
    box.left = Math.min(box.left, x - 0.5);
    box.right = Math.max(box.right, x + 0.5);
    box.bottom = Math.min(box.bottom, y - 0.5);
    box.top = Math.max(box.top, y + 0.5);
    box.count++;
  });
  return box;
}

/** A font whose one character is a square of one em, in a colour of its own. */
export function colorFont(unicode, [red, green, blue]) {
  const path = new Path();
  path.moveTo(0, -100);
  for (const corner of [
    [1000, -100],
    [1000, 900],
    [0, 900],
  ])
    path.lineTo(...corner);
  const glyphs = [{ name: '.notdef' }, { name: 'square', unicode }].map(
    (glyph) => new Glyph({ ...glyph, advanceWidth: 1000, path }),
  );
  const font = new Font({
    familyName: 'Square',
    styleName: 'Regular',
    unitsPerEm: 1000,
    ascender: 900,
    descender: -100,
    glyphs,
  });
  font.palettes.add([`rgb(${red}, ${green}, ${blue})`]);
  font.layers.add(1, { glyph: 1, paletteIndex: 0 });
  return font.toArrayBuffer();
}
