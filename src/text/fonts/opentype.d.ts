// opentype.js ships no types. These cover what is used of it.
declare module 'opentype.js/dist/opentype.mjs' {
  export interface Glyph {
    path: { commands: ({ type: string } & Partial<Record<'x' | 'y' | 'x1' | 'y1' | 'x2' | 'y2', number>>)[] };
    /** Only TrueType outlines have these. */
    xMin?: number;
    points?: { x: number; y: number; onCurve: boolean; lastPointOfContour: boolean }[];
    components?: Record<'glyphIndex' | 'xScale' | 'scale01' | 'scale10' | 'yScale' | 'dx' | 'dy', number>[];
  }

  export interface Font {
    unitsPerEm: number;
    tables: {
      cmap: {
        glyphIndexMap: Record<number, number>;
        varSelectorList?: Record<
          number,
          { nonDefaultUVS?: { uvsMappings: Record<number, { glyphID: number }> } }
        >;
      };
    };
    glyphs: { get(id: number): Glyph };
  }

  export function parse(buffer: ArrayBuffer, options?: { lowMemory: boolean }): Font;
}

// scripts/opentype-parts.js makes this module.
declare module 'opentype.js/parts' {
  import type { Font, Glyph } from 'opentype.js/dist/opentype.mjs';

  export interface RawGlyph {
    index: number;
    _xMin?: number;
    getPath(): void;
  }

  export function parseCmapTable(data: DataView, start: number): Font['tables']['cmap'];
  export function parseLocaTable(data: DataView, start: number, glyphs: number, short: boolean): number[];
  export function parseGlyph(glyph: RawGlyph, data: DataView, start: number): void;
  export function buildPath(glyphs: { get(id: number): RawGlyph }, glyph: RawGlyph): Glyph['path'];
}
