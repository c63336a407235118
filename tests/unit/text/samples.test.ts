import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { flatten } from '../../../src/text/field/flatten';
import { Shape } from '../../../src/text/field/shape';
import { drawnLayouts, expectAlike, lay, open } from '../../support/text-fonts';

const folder = process.env.TANDEM_SAMPLES && join(process.env.TANDEM_SAMPLES, 'fonts');
const filesIn = (path) => (folder ? readdirSync(join(folder, path), { recursive: true }) : []);

/** The cases of one page of Unicode's text rendering tests, which draw at 1000 units to the em. */
function casesOf(page) {
  const html = readFileSync(join(folder, 'unicode/expected', page), 'utf8');
  return [...html.matchAll(/<td class="expected"(.*?)<\/td>/gs)].map(([, cell]) => {
    const attribute = (name, source = cell) => new RegExp(`${name}="([^"]*)"`).exec(source)?.[1];
    const pathOf = (use) =>
      attribute(' d', cell.slice(cell.indexOf(`id="${attribute('href', use).slice(1)}"`)));
    return {
      id: attribute('ft:id'),
      font: attribute('ft:font'),
      weight: Number(attribute('ft:var')?.split(':')[1]) || undefined,
      text: attribute('ft:render').replace(/&#x(\w+);/g, (_, hex) => String.fromCodePoint(parseInt(hex, 16))),
      width: Number(attribute('viewBox').split(' ')[2]),
      glyphs: [...cell.matchAll(/<use [^>]*>/g)].map(([use]) => ({
        x: Number(attribute(' x', use)),
        y: Number(attribute(' y', use)),
        outline: [...pathOf(use).matchAll(/([A-Z])([^A-Z]*)/g)].map(([, type, numbers]) => ({
          type,
          values: (numbers.match(/-?[\d.]+/g) ?? []).map((number) => number / 1000),
        })),
      })),
    };
  });
}

/** The share of two outlines' ink that only one of them has. */
function difference(...outlines) {
  const [a, b] = outlines.map((outline) => new Shape(flatten(outline)));
  let [either, one] = [0, 0];
  for (let y = -30_011; y < 80_000; y += 911) {
    for (let x = -40_013; x < 90_000; x += 911) {
      const inks = Number(a.contains(x, y)) + Number(b.contains(x, y));
      either += Number(inks > 0);
      one += Number(inks === 1);
    }
  }
  return one / (either || 1);
}

describe.skipIf(!folder)("Unicode's text rendering tests", () => {
  const pages = filesIn('unicode/expected').flatMap((page) =>
    ['auto', 'full'].map((shaper) => [page, shaper]),
  );

  it.each(pages)('give the expected advances, places and outlines: %s, shaper %s', async (page, shaper) => {
    const cases = casesOf(page);
    expect(cases.length).toBeGreaterThan(0);
    const faces = {};
    for (const { id, font, weight, text, width, glyphs } of cases) {
      const face = (faces[weight] ??= await open(join(folder, 'unicode', font), { weight, shaper }));
      const layout = (await drawnLayouts(face))(text);
      const { baseline } = layout.metrics.lines[0];
      expect(Math.abs(layout.metrics.width - width), `${id}'s width`).toBeLessThanOrEqual(1);
      expect(layout.glyphs.length, id).toBe(glyphs.length);
      layout.glyphs.forEach(({ x, y, id: glyph, source }, i) => {
        expect(source === face, id).toBe(true);
        expect(
          Math.hypot(x - glyphs[i].x, y + baseline - glyphs[i].y),
          `${id}, glyph ${i}`,
        ).toBeLessThanOrEqual(1);
        expect(difference(face.outline(glyph), glyphs[i].outline), `${id}, outline ${i}`).toBeLessThan(0.06);
      });
    }
  });
});

describe.skipIf(!folder)('the basic shaper, on sample fonts', () => {
  const fonts = filesIn('').filter((name) => /\.(ttf|otf|woff2?)$/.test(name));

  it.each(fonts)('places Latin text as HarfBuzz does: %s', async (name) => {
    const [basic, full] = await Promise.all(
      [/Changa|Jomhuria|Scheherazade|Kannada/.test(name) ? 'basic' : 'auto', 'full'].map((shaper) =>
        open(join(folder, name), { shaper }),
      ),
    );
    const parts = [...'AVTWYLPafijltory.,:-1/ é', 'ffi', 'fl', 'Th', 'e\u0301'];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 30 }), (chosen) => {
        expectAlike(lay(chosen.join(''), basic), lay(chosen.join(''), full));
      }),
      { numRuns: 40 },
    );
  });
});
