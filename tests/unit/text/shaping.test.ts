import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { openFont } from '../../../src/text/fonts/open-font';
import { readTables, writeTables } from '../../../src/text/fonts/sfnt';
import {
  FILES,
  boundsOf,
  bytesOf,
  drawnLayouts,
  lay,
  open,
  placings,
  expectAlike,
} from '../../support/text-fonts';

const widthOf = (text, face, style) => lay(text, face, style).metrics.width;
const idsOf = (text, face, style) => lay(text, face, style).glyphs.map(({ id }) => id);

/** A font with one table changed in place. */
async function altered(file, tag, change, settings) {
  const tables = await readTables(bytesOf(file));
  change(tables.get(tag));
  return openFont(
    writeTables(tables, () => true),
    settings,
  );
}

describe('the basic shaper agrees with HarfBuzz', () => {
  const latin = [...'AVTWYLPHafijltorxy.,:-=>(1)7/ éÅ', 'ffi', 'fl', '->', '\u200d', '\u200c', 'e\u0301'];
  const plain = { features: { calt: false } };
  const bothShapers = (name, settings) =>
    Promise.all(['auto', 'full'].map((shaper) => open(FILES[name], { ...settings, shaper })));

  it.each([
    ['inter', plain, latin],
    ['inter', { features: { tnum: true, calt: false } }, latin],
    ['noto', {}, [...latin, 'q\u0308']],
    ['orbitron', {}, latin],
    ['cyrillic', {}, [...'ГАТУДЛгатудлй ', 'и\u0306']],
    ['vietnamese', {}, [...'ĂăĐơưệ', 'ơ\u0323', 'ă\u0301']],
  ])('on %s with %o', async (name, settings, parts) => {
    const [basic, full] = await bothShapers(name, settings);
    expect([!!basic.bidi, !!full.bidi]).toEqual([false, true]);
    fc.assert(
      fc.property(
        fc.array(fc.constantFrom(...parts), { maxLength: 24 }),
        fc.constantFrom(0, 30),
        (chosen, letterSpacing) => {
          expectAlike(...[basic, full].map((face) => lay(chosen.join(''), face, { letterSpacing })));
        },
      ),
      { numRuns: 150 },
    );
  });

  it.each([
    ['inter', plain, 'Aq\u0308\u0304 j\u0308\nQ\u0303\u0323'],
    ['vietnamese', {}, 'đ\u0309 đ\u0323\u0300'],
  ])('on the accents of %s, once they are placed', async (name, settings, text) => {
    const [basic, full] = await bothShapers(name, settings);
    const drawn = (await drawnLayouts(basic))(text);
    expectAlike(drawn, lay(text, full));
    expect(placings(drawn)).not.toEqual(placings(lay(text, basic)));
  });

  it.each([['inter'], ['variable', 100], ['variable', 650]])(
    'on the outlines of %s %s',
    async (name, weight) => {
      const [basic, full] = await Promise.all(
        ['basic', 'full'].map((shaper) => open(FILES[name], { weight, shaper })),
      );
      for (const id of idsOf(String.fromCodePoint(...basic.codePoints), basic)) {
        if (!full.outline(id).length) continue;
        const [ours, theirs] = [basic, full].map((face) => boundsOf(face.outline(id)));
        ours.forEach((side, i) => expect(Math.abs(side - theirs[i]), `glyph ${id}`).toBeLessThan(0.002));
      }
    },
  );
});

describe('shaping', () => {
  it.each(['inter', 'noto', 'chinese', 'variable'])('kerns AV narrower than A and V in %s', async (name) => {
    const face = await open(FILES[name]);
    expect(widthOf('AV', face)).toBeLessThan(widthOf('A', face) + widthOf('V', face) - 10);
    const unkerned = await open(FILES[name], { features: { kern: false } });
    expect(widthOf('AV', unkerned)).toBeCloseTo(widthOf('A', face) + widthOf('V', face));
  });

  it('forms ligatures, but not in spaced-out text or across a non-joiner', async () => {
    const face = await open(FILES.noto);
    expect(idsOf('ffi', face)).toHaveLength(1);
    expect(idsOf('ffi', face, { letterSpacing: 10 })).toHaveLength(3);
    expect(idsOf('f\u200ci', face)).toHaveLength(2);
  });

  it('draws a letter the same whether its accent is written apart or not', async () => {
    const face = await open(FILES.orbitron);
    expect(placings(lay('Cafe\u0301 A\u030a', face))).toEqual(placings(lay('Caf\xe9 \xc5', face)));
  });

  it('joins Arabic, and leaves it joined in spaced-out text', async () => {
    const face = await open(FILES.arabic);
    const [last, middle, first] = idsOf('ههه', face);
    expect(new Set([first, middle, last, ...idsOf('ه', face)]).size).toBe(4);
    expect(widthOf('ههه', face, { letterSpacing: 100 })).toBe(widthOf('ههه', face));
  });

  it('puts the Devanagari vowel i before its consonant', async () => {
    const face = await open(FILES.devanagari);
    expect(idsOf('कि', face)[1]).toBe(idsOf('क', face)[0]);
  });

  it('still shapes a font whose lookups are of unknown types', async () => {
    const plain = await open(FILES.noto, { features: { liga: false, ccmp: false } });
    const face = await altered(
      FILES.noto,
      'GSUB',
      (gsub) => {
        const list = gsub.getUint16(8);
        for (let i = 0; i < gsub.getUint16(list); i++)
          gsub.setUint16(list + gsub.getUint16(list + 2 + 2 * i), 40 + i);
      },
      { shaper: 'basic' },
    );
    expect(placings(lay('AVoffice', face))).toEqual(placings(lay('AVoffice', plain)));
    expect(idsOf('AVoffice', face)).toHaveLength(8);
  });
});
