import bidiFactory from 'bidi-js';
import type { Bidi } from '../typeface';

const bidi = bidiFactory();

/** A character of each class that those beyond 16 bits can have. */
const LIKE: Record<string, string> = {
  R: '\u05d0',
  AL: '\u0627',
  AN: '\u0660',
  EN: '0',
  ET: '#',
  NSM: '\u0300',
  BN: '\xad',
  ON: '!',
};

export const resolveLevels: Bidi = (paragraph, direction) => {
  // bidi-js goes by UTF-16 unit, and would take every emoji for two left-to-right letters.
  const units = paragraph.replace(/[\u{10000}-\u{10ffff}]/gu, (character) =>
    (LIKE[bidi.getBidiCharTypeName(character)] ?? 'a').repeat(2),
  );
  const { levels, paragraphs } = bidi.getEmbeddingLevels(units, direction);
  const characters = paragraph.split('');
  for (const [index, mirror] of bidi.getMirroredCharactersMap(units, levels)) characters[index] = mirror;
  return { levels, mirrored: characters.join(''), base: paragraphs[0]?.level ?? Number(direction === 'rtl') };
};
