import fc from 'fast-check';
import { Font, Glyph, Path } from 'opentype.js/dist/opentype.mjs';
import { font, measureText } from 'tandem-engine';
import { readTables, viewOf, writeTables } from '../../../src/text/fonts/sfnt';
import { FILES, bytesOf, lay } from '../../support/text-fonts';
import { smallSim } from '../ecs/small-world';
import { damagedBytes } from './damage';
import { expectFinite, fuzz } from './harness';

const TEXT = 'AVé" office q\u0308\u0304 1/2 ->';

/** Damages one table and writes the font anew, so that the container's checks do not stop it. */
function damagedTables(tables, tags) {
  const each = tags.map((tag) => {
    const { buffer, byteOffset, byteLength } = tables.get(tag);
    return damagedBytes(
      new Uint8Array(buffer, byteOffset, byteLength),
      3 + Math.min(40, byteLength >> 7),
    ).map((make) => () => {
      const { file, edits } = make();
      return {
        file: writeTables(new Map(tables).set(tag, viewOf(file)), () => true),
        edits: [tag, ...edits],
      };
    });
  });
  return fc.oneof(...each);
}
const tablesOf = (name) => readTables(bytesOf(FILES[name]));

const readWith = (options) => (bytes) => smallSim({ assets: { it: font(bytes, options) } });
function use({ world }) {
  const { face } = world.assets.get('it');
  expectFinite(measureText(world, { text: TEXT, font: 'it' }));
  for (const { id, x, y, source } of lay(TEXT, face, { maxWidth: 4000 }).glyphs) {
    expectFinite({ x, y });
    let outline;
    try {
      if (source === face) outline = face.outline(id);
    } catch {
      // The glyph cache draws such a glyph as a box.
    }
    expectFinite(outline);
  }
}

fuzz("a font's container", {
  runs: 40,
  damage: async () =>
    fc.oneof(
      damagedBytes(writeTables(await tablesOf('orbitron'), () => true)),
      damagedBytes(bytesOf(FILES.orbitron)),
      damagedBytes(bytesOf(`${FILES.orbitron}2`), 1),
    ),
  read: readWith(),
  use,
});

fuzz('TrueType tables', {
  runs: 40,
  damage: async () =>
    damagedTables(await tablesOf('orbitron'), [
      'head',
      'hhea',
      'hmtx',
      'maxp',
      'cmap',
      'loca',
      'glyf',
      'OS/2',
      'name',
      'post',
    ]),
  read: readWith(),
  use,
});

fuzz('layout tables', {
  runs: 30,
  damage: async () =>
    fc.oneof(
      damagedTables(await tablesOf('noto'), ['GSUB', 'GPOS', 'GDEF']),
      damagedTables(await tablesOf('inter'), ['GSUB', 'GPOS', 'GDEF']),
    ),
  read: readWith({ shaper: 'basic' }),
  use,
});

fuzz('a variable font', {
  runs: 30,
  damage: async () =>
    damagedTables(await tablesOf('variable'), ['fvar', 'avar', 'gvar', 'GDEF', 'GSUB', 'GPOS', 'glyf']),
  read: readWith({ weight: 700 }),
  use,
});

fuzz('CFF outlines and a kern table', {
  runs: 30,
  async damage() {
    const path = new Path();
    path.moveTo(0, 0);
    path.curveTo(0, 500, 400, 700, 500, 0);
    const glyphs = [0, 65, 86].map(
      (unicode) => new Glyph({ name: `g${unicode}`, unicode: unicode || undefined, advanceWidth: 600, path }),
    );
    const made = new Font({
      familyName: 'A',
      styleName: 'B',
      unitsPerEm: 1000,
      ascender: 800,
      descender: -200,
      glyphs,
      createdTimestamp: 1,
    });
    const kern = Buffer.from(Uint16Array.of(0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, -50).buffer).swap16();
    const tables = new Map(await readTables(new Uint8Array(made.toArrayBuffer()))).set('kern', viewOf(kern));
    return damagedTables(tables, ['CFF ', 'kern']);
  },
  read: readWith(),
  use,
});
