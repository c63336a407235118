import { colord, extend } from 'colord';
import names from 'colord/plugins/names';
import fc from 'fast-check';
import { packColor, unpackColor } from 'tandem-engine';
import { expect, test } from 'vitest';

test.each([
  ['gold', '#ffd700'],
  [' Gold ', '#ffd700'],
  ['#F80', '#ff8800'],
  ['#f808', '#ff880088'],
  [0xff8800, '#ff8800'],
  [0, '#000000'],
  ['transparent', '#00000000'],
  ['rgb(255 136 0 / 50%)', '#ff880080'],
  ['rgba(255, 136, 0, 0.5)', '#ff880080'],
  ['hsl(32 100% 50%)', '#ff8800'],
  ['HSLA(-0.5turn, 100%, 25%, 20%)', '#00808033'],
  ['rgb(100% 50% 0%)', '#ff8000'],
  ['rgb(300 -4 1e2 / 2)', '#ff0064'],
])('%j is %s', (color, hex) => expect(unpackColor(packColor(color))).toBe(hex));

test('red is the lowest byte', () => expect(packColor('#11223344')).toBe(0x44332211));

test('every alpha survives being read and written back', () => {
  const colors = Array.from({ length: 256 }, (_, alpha) => alpha * 2 ** 24 + 0x123456);
  expect(colors.map((packed) => packColor(unpackColor(packed)))).toEqual(colors);
});

test.each([
  'golden',
  'gol',
  '',
  '#12',
  '#12345',
  'rgb(1 2)',
  'rgb(1, 2 3)',
  'rgb(1deg 2 3)',
  'hsl(5% 1% 1%)',
  'constructor',
  -1,
  0.5,
  0x1000000,
  NaN,
  null,
  {},
])('%j is refused', (color) => expect(() => packColor(color)).toThrow('is not a colour'));

test('names and hsl() come out as colord has them', () => {
  extend([names]);
  const known = [...String(names).matchAll(/(\w+):"#/g)].map(([, name]) => name);
  expect(known).toHaveLength(148);
  const agrees = (color) => void expect(unpackColor(packColor(color))).toBe(colord(color).toHex());
  known.forEach(agrees);
  fc.assert(
    fc.property(fc.integer({ min: -720, max: 720 }), fc.nat(100), fc.nat(100), (h, s, l) =>
      agrees(`hsl(${h} ${s}% ${l}%)`),
    ),
  );
});
