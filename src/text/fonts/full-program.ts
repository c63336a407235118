import * as hb from 'harfbuzzjs';
import { resolveLevels } from '../layout/bidi';
import type { FontProgram, FontSettings } from '../typeface';
import { OTHER_SCRIPT } from '../unicode';
import { OPTIONAL_LIGATURES } from '../shaping/features';
import { type Kerning, oldKerning } from '../shaping/kern-table';
import { type Tables, writeTables } from './sfnt';

/** UTF-16 units on either side of a run that tell how its ends join. */
const CONTEXT = 10;
const UNUSED = /CBDT|CBLC|sbix|SVG |COLR|EBDT|EBLC/;

/** A font through HarfBuzz. */
export function openFull(
  tables: Tables,
  settings: FontSettings,
  axes: Record<string, number> = {},
): FontProgram {
  const face = new hb.Face(new hb.Blob(writeTables(tables, (tag) => !UNUSED.test(tag))));
  const font = new hb.Font(face);
  font.setVariations(Object.entries(axes).map(([tag, value]) => new hb.Variation(tag, value)));
  const em = face.upem;
  const buffer = new hb.Buffer();
  const features = Object.entries(settings.features ?? {}).map(
    ([tag, on]) => new hb.Feature(tag, Number(on)),
  );
  const unligated = [...OPTIONAL_LIGATURES.map((tag) => new hb.Feature(tag, 0)), ...features];
  // This build of HarfBuzz leaves out the `kern` table.
  const kernings = new Map<string, Kerning | undefined>();
  const kerningFor = (script: string): Kerning | undefined => {
    if (!kernings.has(script) && settings.features?.kern !== false)
      kernings.set(script, oldKerning(tables, script));
    return kernings.get(script);
  };
  return {
    // A copy, since what HarfBuzz gives is a view of memory that moves.
    codePoints: face.collectUnicodes().slice(),
    has: (codePoint) => !!font.nominalGlyph(codePoint),
    bidi: resolveLevels,
    shape({ text, from, to, script, rightToLeft, ligatures }) {
      const start = Math.max(0, from - CONTEXT);
      buffer.reset();
      buffer.setFlags(hb.BufferFlag.REMOVE_DEFAULT_IGNORABLES);
      buffer.addText(text.slice(start, to + CONTEXT), from - start, to - from);
      buffer.setDirection(rightToLeft ? hb.Direction.RTL : hb.Direction.LTR);
      // Left unset, it would be the process's locale.
      buffer.setLanguage(settings.language ?? 'und');
      if (script && script !== OTHER_SCRIPT) buffer.setScript(script);
      buffer.guessSegmentProperties();
      hb.shape(font, buffer, ligatures ? features : unligated);
      const positions = buffer.getGlyphPositions();
      const glyphs = buffer.getGlyphInfos();
      const kerning = kerningFor(script);
      const letters = kerning ? [...glyphs.keys()].filter((i) => positions[i].xAdvance) : [];
      for (let i = 1; i < letters.length; i++) {
        // The marks between two letters must stay with their own.
        const gap = rightToLeft ? letters[i - 1] : letters[i] - 1;
        positions[gap].xAdvance += kerning!(glyphs[letters[i - 1]].codepoint, glyphs[letters[i]].codepoint);
      }
      return glyphs.map(({ codepoint, cluster }, i) => ({
        id: codepoint,
        cluster: start + cluster,
        advance: positions[i].xAdvance / em,
        offsetX: positions[i].xOffset / em,
        offsetY: positions[i].yOffset / em,
      }));
    },
    outline: (id) =>
      font.glyphToJson(id).map(({ type, values }) => ({ type, values: values.map((value) => value / em) })),
  };
}

// HarfBuzz has a top-level await, which Vite refuses in a worker by default. Its error then quotes this line.
await Promise.resolve(
  'Text needs module workers: add tandem() from tandem-engine/vite to your Vite plugins.',
);
