import { parse } from 'opentype.js/dist/opentype.mjs';
import { expect, test } from 'vitest';
import { readTables, writeTables } from '../../../src/text/fonts/sfnt';
import { readTrueType } from '../../../src/text/fonts/truetype';
import { FILES, bytesOf } from '../../support/text-fonts';

test.each(['vietnamese', 'orbitron'])('the parts of opentype.js read %s as the whole does', async (name) => {
  const tables = await readTables(bytesOf(FILES[name]));
  const whole = parse(writeTables(tables, (tag) => !/^G/.test(tag)).buffer);
  const outlines = (font) =>
    Array.from({ length: tables.get('maxp').getUint16(4) }, (_, id) => {
      const { path, xMin } = font.glyphs.get(id);
      return JSON.stringify([path.commands, xMin]);
    });
  const parts = readTrueType(tables);
  expect(parts.tables.cmap).toEqual(whole.tables.cmap);
  expect(outlines(parts)).toEqual(outlines(whole));
});
