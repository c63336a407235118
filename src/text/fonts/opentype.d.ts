// opentype.js ships no types. These cover what is used of it.
declare module 'opentype.js/dist/opentype.mjs' {
  export interface Glyph {
    path: { commands: ({ type: string } & Partial<Record<'x' | 'y' | 'x1' | 'y1' | 'x2' | 'y2', number>>)[] };
    /** Only TrueType outlines have this. */
    xMin?: number;
  }

  export interface Font {
    unitsPerEm: number;
    tables: {
      cmap: {
        glyphIndexMap: Record<number, number>;
        /** Only in a font whose glyphs depend on variation selectors. */
        varSelectorList?: object;
      };
    };
    glyphs: { get(id: number): Glyph };
  }

  export function parse(buffer: ArrayBuffer, options?: { lowMemory: boolean }): Font;
}
