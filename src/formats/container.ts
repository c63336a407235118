import { type GenericSchema, type InferOutput, getDotPath, safeParse } from 'valibot';
import { hashData } from '../ecs/plain-data';
import { TandemError, describe, messageOf, usageError } from '../errors';
import { fromCbor } from './cbor';

export type FileKind = 'save' | 'replay';
/** A file's contents, however they were read. */
export type FileBytes = Uint8Array | ArrayBuffer | Blob;

const MAGIC: Record<FileKind, string> = { save: 'TNDMSAVE', replay: 'TNDMPLAY' };
const VERSION = 2;
const HEADER_BYTES = 16;
const MAX_BYTES = 512 * 1024 * 1024;
const GET_ANOTHER = 'Get another copy, and take care that it is stored and sent as binary data.';

export function refusal(kind: FileKind, problem: string): TandemError {
  return new TandemError('file', `The ${kind} cannot be opened: ${problem}`);
}

export function damaged(kind: FileKind, detail: string): TandemError {
  return refusal(kind, `it is damaged (${detail}). ${GET_ANOTHER}`);
}

/** The magic, the version, the body's length, then the body in gzip, whose CRC-32 is the checksum. */
export async function pack(kind: FileKind, body: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  if (body.length > MAX_BYTES) {
    throw usageError(
      `The ${kind} would hold ${body.length} bytes, and the limit is 512 MB. Keep less in the world.`,
    );
  }
  const stream = new Blob([body as BlobPart]).stream().pipeThrough(new CompressionStream('gzip'));
  const zipped = await new Response(stream).arrayBuffer();
  const numbers = new DataView(new ArrayBuffer(8));
  numbers.setUint32(0, VERSION, true);
  numbers.setUint32(4, zipped.byteLength, true);
  return new Uint8Array(await new Blob([MAGIC[kind], numbers, zipped]).arrayBuffer());
}

export async function unpack(kind: FileKind, file: FileBytes, maxBytes = MAX_BYTES): Promise<Uint8Array> {
  if (!(ArrayBuffer.isView(file) || file instanceof ArrayBuffer || file instanceof Blob)) {
    throw usageError(
      `The ${kind} is ${describe(file)}. Give the file's bytes: a Uint8Array, an ArrayBuffer or a Blob.`,
    );
  }
  const blob = new Blob([file as BlobPart]);
  const header = await blob.slice(0, HEADER_BYTES).arrayBuffer();
  checkMagic(kind, new TextDecoder().decode(header.slice(0, 8)));
  const cutShort = (whole: string): TandemError =>
    refusal(kind, `it is cut short, after ${blob.size} bytes${whole}. ${GET_ANOTHER}`);
  if (blob.size < HEADER_BYTES) throw cutShort('');
  const [version, length] = [8, 12].map((at) => new DataView(header).getUint32(at, true));
  if (version > VERSION) {
    throw refusal(
      kind,
      `its format is version ${version}, and this game reads up to ${VERSION}. Update the game.`,
    );
  }
  if (blob.size < HEADER_BYTES + length) throw cutShort(` of ${HEADER_BYTES + length}`);
  if (!version || blob.size > HEADER_BYTES + length)
    throw damaged(kind, 'its header does not match its contents');
  return inflate(kind, blob.slice(HEADER_BYTES), maxBytes);
}

/** Decodes a body, and checks that it is plain data of this shape. */
export function parse<Schema extends GenericSchema>(
  kind: FileKind,
  schema: Schema,
  body: Uint8Array,
): InferOutput<Schema> {
  try {
    const result = safeParse(schema, fromCbor(body), { abortEarly: true });
    if (!result.success) throw new Error(`${getDotPath(result.issues[0]) ?? 'its body'} is not valid`);
    return result.output;
  } catch (error) {
    throw damaged(kind, messageOf(error));
  }
}

export function isPlainData(value: unknown): boolean {
  try {
    return !!hashData(value, '');
  } catch {
    return false;
  }
}

function checkMagic(kind: FileKind, magic: string): void {
  if (!magic) throw refusal(kind, `the file is empty. ${GET_ANOTHER}`);
  if (MAGIC[kind].startsWith(magic)) return;
  const other = kind === 'save' ? 'replay' : 'save';
  if (magic === MAGIC[other]) throw refusal(kind, `the file is a ${other}. Give a ${kind}.`);
  if (/^\s*</.test(magic)) {
    throw refusal(
      kind,
      'the file is a web page, which servers send for a path that does not exist. Check the URL.',
    );
  }
  throw refusal(
    kind,
    `the file is not a Tandem ${kind}. Check that it is the right one, and not in an archive.`,
  );
}

async function inflate(kind: FileKind, zipped: Blob, maxBytes: number): Promise<Uint8Array> {
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      if ((length += chunk.length) > maxBytes) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    const stream = zipped.stream().pipeThrough(new DecompressionStream('gzip')).pipeThrough(limit);
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch {
    if (length > maxBytes) {
      const cause = maxBytes === MAX_BYTES ? ', so no game wrote it' : '. Give a shorter one';
      throw refusal(
        kind,
        `it unpacks to more than the limit of ${Math.round(maxBytes / 0x100000)} MB${cause}.`,
      );
    }
    throw damaged(kind, 'its checksum does not match');
  }
}
