// opentype.js ships no types. These cover what is used of it.
declare module 'opentype.js/dist/opentype.mjs' {
  export interface Command {
    type: string;
    x?: number;
    y?: number;
    x1?: number;
    y1?: number;
    x2?: number;
    y2?: number;
  }

  export interface Font {
    unitsPerEm: number;
    ascender: number;
    descender: number;
    tables: { hhea: { lineGap: number } };
    glyphs: { get(id: number): { advanceWidth: number; path: { commands: Command[] } } };
    charToGlyphIndex(character: string): number;
    getKerningValue(left: number, right: number): number;
  }

  export function parse(buffer: ArrayBuffer): Font;
}
