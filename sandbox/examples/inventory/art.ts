import { pixels } from 'tandem-engine';
import { type SheetAsset, gridSheet } from 'tandem-engine/sheets';

const SIDE = 10;
// prettier-ignore
const INKS: Record<string, number> = {
  k: 0x17111c, d: 0x2b2233, m: 0x41334a, l: 0x66526e, b: 0x7a4a2b, t: 0xb07a45, y: 0xf2c14e, w: 0xf4f0e6,
  s: 0xa9b7c6, r: 0xd6453d, u: 0x4a8fe0, g: 0x6abe4f,
};

/** Square pictures side by side, each written as rows with spaces between them. A dot is clear. */
function strip(pictures: string[]): SheetAsset {
  const width = SIDE * pictures.length;
  const data = new Uint8Array(width * SIDE * 4);
  pictures.forEach((picture, frame) =>
    picture.split(' ').forEach((row, y) =>
      [...row].forEach((ink, x) => {
        const rgb = INKS[ink];
        if (rgb) data.set([rgb >> 16, (rgb >> 8) & 255, rgb & 255, 255], (y * width + frame * SIDE + x) * 4);
      }),
    ),
  );
  return gridSheet(pixels({ width, height: SIDE, data }, { filter: 'nearest' }), {
    width: SIDE,
    height: SIDE,
  });
}

/** A frame with an outline, a top and a bottom edge, and an inside. */
function frame([line, top, bottom, inside]: string): string {
  const side = line + top + inside.repeat(6) + bottom + line;
  const cap = `.${line.repeat(8)}.`;
  return [cap, line + top.repeat(8) + line, ...Array(6).fill(side), line + bottom.repeat(8) + line, cap].join(
    ' ',
  );
}

export const frames = strip(['ktbd', 'kkld', 'klkm', 'kytl', 'kkld', 'yddk'].map(frame));

export const icons = strip([
  '........ww .......wws ......wws. .....wws.. .y..wws... .yywws.... ..yys..... ..byyy.... .bb..y.... yb........',
  '.ssssssss. .suuyyuus. .suuyyuus. .syyyyyys. .syyyyyys. .suuyyuus. ..suyyus.. ..suyyus.. ...syys... ....ss....',
  '....tt.... ...stts... ...s..s... ...s..s... ..srrrrs.. .srwrrrrs. .srwrrrrs. .srrrrrrs. .srrrrrrs. ..ssssss..',
  '.......... .......... .yyy...... yy.yy..... y...yyyyyy yy.yyttyty .yyy...y.y .......... .......... ..........',
  '...yyyy... ..ywwyyy.. .ywyyyyyt. .ywyttyyt. .yyytyyyt. .yyytyyyt. .yyyttyyt. .yyyyyyyt. ..yyyytt.. ...tttt...',
  '.....b.gg. ....bggg.. ..rrbrrr.. .rwrrrrrr. .rwrrrrrr. .rrrrrrrr. .rrrrrrrr. .rrrrrrrr. ..rrrrrr.. ...rr.r...',
]);
