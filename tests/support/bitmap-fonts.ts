import { utf8 } from './tiled-maps';

/** Two pages of 16×8. The em is 8 texels, the line 10, and the baseline 7 from its top. */
export const RECORDS = [
  ['info', { face: 'Two Words', size: -8, charset: '', unicode: 1, smooth: 0, aa: 1 }],
  ['common', { lineHeight: 10, base: 7, scaleW: 16, scaleH: 8, pages: 2, packed: 0 }],
  ['page', { id: 0, file: 'my font_0.png' }],
  ['page', { id: 1, file: 'my font_1.png' }],
  ['chars', { count: 5 }],
  ...[
    [32, 0, 0, 0, 0, 0, 0, 3, 0],
    [65, 1, 1, 4, 6, 1, 1, 6, 0],
    [86, 8, 0, 3, 5, -1, 4, 5, 1],
    [0x105, 1, 1, 4, 6, 0, 0, 7, 0],
    [0x1f5e1, 1, 1, 4, 6, 0, 0, 9, 0],
  ].map(([id, x, y, width, height, xoffset, yoffset, xadvance, page]) => [
    'char',
    { id, x, y, width, height, xoffset, yoffset, xadvance, page, chnl: 15 },
  ]),
  ['kerning', { first: 65, second: 86, amount: -2 }],
];

const pairs = (values, quote) =>
  Object.entries(values)
    .map(([key, value]) => (quote || typeof value === 'string' ? `${key}="${value}"` : `${key}=${value}`))
    .join(' ');

export const asText = (records = RECORDS) =>
  records.map(([tag, values]) => `${tag} ${pairs(values)}\n`).join('');

export const asXml = (records = RECORDS) =>
  `<?xml version="1.0"?>\n<font>\n${records.map(([tag, values]) => `<${tag} ${pairs(values, true)}/>\n`).join('')}</font>`;

export function asBinary(records = RECORDS) {
  const all = (wanted) => records.filter(([tag]) => tag === wanted).map(([, values]) => values);
  const little = (bytes, ...values) =>
    values.flatMap((value) => Array.from({ length: bytes }, (_, i) => (value >> (8 * i)) & 255));
  const block = (type, bytes) => [type, ...little(4, bytes.length), ...bytes];
  const [[info], [common]] = [all('info'), all('common')];
  return new Uint8Array([
    ...utf8('BMF\x03'),
    ...block(1, [
      ...little(2, info.size),
      0x40 | (info.smooth << 7),
      0,
      100,
      0,
      info.aa,
      ...Array(7).fill(0),
      ...utf8(`${info.face}\0`),
    ]),
    ...block(2, [
      ...little(2, common.lineHeight, common.base, common.scaleW, common.scaleH, common.pages),
      0,
      0,
      4,
      4,
      4,
    ]),
    ...block(3, [
      ...utf8(
        all('page')
          .map(({ file }) => `${file}\0`)
          .join(''),
      ),
    ]),
    ...block(
      4,
      all('char').flatMap(({ id, page, chnl, ...rest }) => [
        ...little(4, id),
        ...little(2, ...Object.values(rest)),
        page,
        chnl,
      ]),
    ),
    ...block(
      5,
      all('kerning').flatMap(({ first, second, amount }) => [
        ...little(4, first, second),
        ...little(2, amount),
      ]),
    ),
  ]);
}
