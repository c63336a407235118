import { Fields, PLACE } from '../files/fields';
import { decodeXml, isXml } from '../files/text';
import { readBinary } from './binary';

/** What all three forms of a BMFont file hold: `info`, `common`, `page`, `char` and `kerning` records. */
export type FontRecord = readonly [tag: string, fields: Fields];

const MAX_RECORDS = 500_000;

function checkRecordCount(count: number): void {
  if (count > MAX_RECORDS)
    throw new Error(
      `it has more than the limit of ${MAX_RECORDS} characters and kerning pairs. Export fewer.`,
    );
}

/** Tells the form by the content, since all are named `.fnt`. */
export async function readRecords(bytes: Uint8Array): Promise<FontRecord[]> {
  if (String.fromCharCode(...bytes.subarray(0, 3)) === 'BMF') return readBinary(bytes, checkRecordCount);
  // Tools write the face's name in the system's code page, and nothing here needs it.
  const text = decodeXml(bytes, { fatal: false });
  if (!isXml(bytes)) return readLines(text);
  const xml = new (await import('../files/xml')).XmlFile(text.replace(/\sletter=("""|"[^"]*")/g, ''));
  return xml.elements().map((element) => [element.name.toLowerCase(), xml.fieldsOf(element)]);
}

function readLines(text: string): FontRecord[] {
  const lines = text.split(/\r\n?|\n/, MAX_RECORDS + 1);
  checkRecordCount(lines.length);
  return lines.map((line, index) => {
    // Some tools note the character itself, unescaped.
    const pairs = line.replace(/\sletter=""?[^"]*"/, '').matchAll(/\s(\w+)\s*=\s*(?:"([^"]*)"|(\S*))/g);
    const values = Object.fromEntries([...pairs].map(([, key, quoted, bare]) => [key, quoted ?? bare]));
    return [
      /\w*/.exec(line.trimStart())![0].toLowerCase(),
      new Fields({ ...values, [PLACE]: () => `line ${index + 1}` }),
    ];
  });
}
