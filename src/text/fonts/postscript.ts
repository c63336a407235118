import { type Font, parse } from 'opentype.js/dist/opentype.mjs';
import { type Tables, writeTables } from './sfnt';

/** opentype.js gets no layout tables: it throws on lookups that it does not know, and places no marks. */
const PARSED = /cmap|head|hhea|hmtx|maxp|name|post|CFF /;

/** A font with CFF outlines, which takes the whole of opentype.js. */
export function readPostScript(tables: Tables): Font {
  return parse(writeTables(tables, (tag) => PARSED.test(tag)).buffer, { lowMemory: true });
}
