import inter from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url';
import arabic from '@fontsource/noto-sans-arabic/files/noto-sans-arabic-arabic-400-normal.woff2?url';
import devanagari from '@fontsource/noto-sans-devanagari/files/noto-sans-devanagari-devanagari-400-normal.woff2?url';
import chinese from '@fontsource/noto-sans-sc/files/noto-sans-sc-chinese-simplified-400-normal.woff2?url';
import pixel from '@fontsource/press-start-2p/files/press-start-2p-latin-400-normal.woff2?url';
import { font } from 'tandem-engine';

export const fonts = {
  body: font(inter, { fallbacks: ['arabic', 'devanagari', 'chinese'] }),
  thin: font(inter, { weight: 200 }),
  bold: font(inter, { weight: 800 }),
  arabic: font(arabic),
  devanagari: font(devanagari),
  chinese: font(chinese),
  pixel: font(pixel),
};
