import { loadPart } from '../load-part';

/** A font's tables by tag, whatever container they came in. */
export type Tables = ReadonlyMap<string, DataView>;

/** Unpacked. The largest fonts in use, with all of Chinese, Japanese and Korean, have about 40 MB. */
const MAX_BYTES = 128 * 1024 * 1024;
/** A font has about twenty. */
const MAX_TABLES = 256;
const TRUETYPE = '\0\x01\0\0';
export const DAMAGED = 'it is cut short or damaged. Download or export it again.';

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function tagAt(view: DataView, at: number): string {
  return String.fromCharCode(...[0, 1, 2, 3].map((i) => view.getUint8(at + i)));
}

/** Reads TTF, OTF, TTC, WOFF or WOFF2, going by the content and not the name. */
export async function readTables(bytes: Uint8Array, index = 0): Promise<Tables> {
  const view = viewOf(bytes);
  const signature = bytes.length >= 12 ? tagAt(view, 0) : '';
  if (![TRUETYPE, 'true', 'OTTO', 'ttcf', 'wOFF', 'wOF2'].includes(signature)) {
    throw new Error('it is not a font. Give a TTF, OTF, TTC, WOFF or WOFF2 file.');
  }
  if (signature === 'wOF2') return readTables(await unpackWoff2(bytes), index);
  const fonts = signature === 'ttcf' ? view.getUint32(8) : 1;
  if (index >= fonts) throw new Error(`it has no font at index ${index}. Give an index below ${fonts}.`);
  try {
    if (signature === 'wOFF') return await readWoff(bytes);
    return readDirectory(bytes, signature === 'ttcf' ? view.getUint32(12 + 4 * index) : 0);
  } catch (cause) {
    throw cause instanceof RangeError || cause instanceof TypeError ? new Error(DAMAGED, { cause }) : cause;
  }
}

function refuseHuge(length: number): void {
  if (length > MAX_BYTES) throw new Error('it unpacks to more than the limit of 128 MB. Subset it.');
}

function countTables(view: DataView, at: number): number {
  if (view.getUint16(at) > MAX_TABLES) throw new Error(DAMAGED);
  return view.getUint16(at);
}

function part(bytes: Uint8Array, offset: number, length: number): Uint8Array {
  if (offset + length > bytes.length) throw new Error(DAMAGED);
  return bytes.subarray(offset, offset + length);
}

function readDirectory(bytes: Uint8Array, start: number): Tables {
  const view = viewOf(bytes);
  const tables = new Map<string, DataView>();
  for (let i = 0, at = start + 12, total = 0; i < countTables(view, start + 4); i++, at += 16) {
    const table = part(bytes, view.getUint32(at + 8), view.getUint32(at + 12));
    refuseHuge((total += table.length));
    tables.set(tagAt(view, at), viewOf(table));
  }
  return tables;
}

async function readWoff(bytes: Uint8Array): Promise<Tables> {
  const view = viewOf(bytes);
  const tables = new Map<string, DataView>();
  for (let i = 0, at = 44, total = 0; i < countTables(view, 12); i++, at += 20) {
    const stored = part(bytes, view.getUint32(at + 4), view.getUint32(at + 8));
    const length = view.getUint32(at + 12);
    refuseHuge((total += length));
    tables.set(tagAt(view, at), viewOf(stored.length < length ? await inflate(stored, length) : stored));
  }
  return tables;
}

/** Stops with a RangeError as soon as there is more than was declared. */
async function inflate(stored: Uint8Array, length: number): Promise<Uint8Array> {
  const table = new Uint8Array(length);
  const reader = new Response(stored.slice())
    .body!.pipeThrough(new DecompressionStream('deflate'))
    .getReader();
  for (let filled = 0; ;) {
    const { value } = await reader.read().catch((cause: unknown) => {
      throw new Error(DAMAGED, { cause });
    });
    if (!value) return table;
    table.set(value, filled);
    filled += value.length;
  }
}

async function unpackWoff2(bytes: Uint8Array): Promise<Uint8Array> {
  refuseHuge(viewOf(part(bytes, 16, 4)).getUint32(0));
  const { default: decompress } = await loadPart('the WOFF2 decoder', import('woff2-encoder/decompress'));
  // The result is a view of the decoder's memory, which the next font would write over.
  return decompress(bytes).then(
    (font) => font.slice(),
    (cause: unknown) => Promise.reject(new Error(DAMAGED, { cause })),
  );
}

/** A plain font file of those tables that `keep` lets through. No reader checks the sums, so they are 0. */
export function writeTables(tables: Tables, keep: (tag: string) => boolean): Uint8Array<ArrayBuffer> {
  const kept = [...tables].filter(([tag]) => keep(tag)).sort(([a], [b]) => (a < b ? -1 : 1));
  const padded = ({ byteLength }: DataView): number => (byteLength + 3) & ~3;
  let offset = 12 + 16 * kept.length;
  const bytes = new Uint8Array(kept.reduce((sum, [, table]) => sum + padded(table), offset));
  const view = viewOf(bytes);
  const writeTag = (tag: string, at: number): void =>
    bytes.set(new TextEncoder().encode(tag).subarray(0, 4), at);
  writeTag(tables.has('glyf') ? TRUETYPE : 'OTTO', 0);
  view.setUint16(4, kept.length);
  kept.forEach(([tag, table], i) => {
    writeTag(tag, 12 + 16 * i);
    view.setUint32(20 + 16 * i, offset);
    view.setUint32(24 + 16 * i, table.byteLength);
    bytes.set(new Uint8Array(table.buffer, table.byteOffset, table.byteLength), offset);
    offset += padded(table);
  });
  return bytes;
}
