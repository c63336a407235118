import { Fields, PLACE } from '../files/fields';
import type { FontRecord } from './records';

const [INFO, COMMON, PAGES, CHARS, KERNINGS] = [1, 2, 3, 4, 5];
const [SMOOTH, UNICODE] = [0x80, 0x40];
const CUT_SHORT = 'it is cut short or damaged. Export it again.';

type Reader = 'getUint8' | 'getUint16' | 'getInt16' | 'getInt32';
/** Each block's tag, the bytes of one record, and where its fields lie. */
const LAYOUTS: Record<number, [tag: string, size: number, fields: Record<string, [at: number, Reader]>]> = {
  [INFO]: [
    'info',
    14,
    { size: [0, 'getInt16'], flags: [2, 'getUint8'], charset: [3, 'getUint8'], aa: [6, 'getUint8'] },
  ],
  [COMMON]: [
    'common',
    15,
    {
      lineHeight: [0, 'getUint16'],
      base: [2, 'getUint16'],
      scaleW: [4, 'getUint16'],
      scaleH: [6, 'getUint16'],
      packed: [10, 'getUint8'],
    },
  ],
  [CHARS]: [
    'char',
    20,
    {
      id: [0, 'getInt32'],
      x: [4, 'getUint16'],
      y: [6, 'getUint16'],
      width: [8, 'getUint16'],
      height: [10, 'getUint16'],
      xoffset: [12, 'getInt16'],
      yoffset: [14, 'getInt16'],
      xadvance: [16, 'getInt16'],
      page: [18, 'getUint8'],
    },
  ],
  [KERNINGS]: ['kerning', 10, { first: [0, 'getInt32'], second: [4, 'getInt32'], amount: [8, 'getInt16'] }],
};

/** Reads version 3 of BMFont's binary form. `checkCount` hears how many records there are, before they are made. */
export function readBinary(bytes: Uint8Array, checkCount: (count: number) => void): FontRecord[] {
  if (bytes[3] !== 3)
    throw new Error(
      `it is version ${bytes[3]} of BMFont's binary form. Export it as version 3, text or XML.`,
    );
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const records: FontRecord[] = [];
  const add = (tag: string, start: number, values: object): number =>
    records.push([tag, new Fields({ ...values, [PLACE]: () => `the ${tag} at byte ${start}` })]);
  for (let start = 9, end; start - 5 < bytes.length; start = end + 5) {
    end = start <= bytes.length ? start + view.getUint32(start - 4, true) : Infinity;
    if (end > bytes.length) throw new Error(CUT_SHORT);
    const type = bytes[start - 5];
    if (type === PAGES) {
      const names = new TextDecoder().decode(bytes.subarray(start, end)).split('\0', 1024).filter(Boolean);
      checkCount(records.length + names.length);
      names.forEach((file, id) => add('page', start, { id, file }));
      continue;
    }
    if (!LAYOUTS[type]) throw new Error(CUT_SHORT);
    const [tag, size, fields] = LAYOUTS[type];
    const count = type < PAGES ? 1 : (end - start) / size;
    if (!Number.isInteger(count) || count * size > end - start) throw new Error(CUT_SHORT);
    checkCount(records.length + count);
    for (let at = start; at < start + count * size; at += size) {
      const values = Object.fromEntries(
        Object.entries(fields).map(([key, [offset, read]]) => [key, view[read](at + offset, true)]),
      );
      const { flags } = values;
      add(tag, at, type === INFO ? { ...values, smooth: flags & SMOOTH, unicode: flags & UNICODE } : values);
    }
  }
  return records;
}
