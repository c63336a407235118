import { Tagged, Token, Tokenizer, Type } from 'cborg';
import { decode, encode } from 'cborg/extended';
import { usageError } from '../errors';

/** The registered tags for a value that occurs again, and for each later occurrence. */
const SHAREABLE = 28;
const SHARED = 29;
/** Ours: text that UTF-8 cannot hold, such as half an emoji, as UTF-16LE. */
const UTF16 = 0x544d;
const LONE_SURROGATE = /\p{Surrogate}/u;
/** Shared values could otherwise stand for more than any machine can walk through. */
const MAX_SHARED_VALUES = 50_000_000;
/** A value of one byte takes tens of bytes once decoded, so a small file could otherwise fill the memory. */
const MAX_VALUES = 40_000_000;
const MAX_COLLECTIONS = 5_000_000;

/** Encodes plain data so that it comes back exactly: types, order, -0, and which objects are one object. */
export function toCbor(value: unknown): Uint8Array {
  const bytes = encode(markSharing(value), { typeEncoders: { string: encodeIllFormed } });
  const excess = findExcess(bytes);
  if (excess) throw usageError(`A save or replay cannot hold ${excess}. Keep bulk data in typed arrays.`);
  return bytes;
}

export function fromCbor(bytes: Uint8Array): unknown {
  const excess = findExcess(bytes);
  if (excess) throw new Error(`it holds ${excess}, which no game writes`);
  const shared: ([value: unknown, count: number] | undefined)[] = [];
  let repeated = 0;
  const tags: Record<number, (content: () => unknown) => unknown> = {
    [SHAREABLE](content) {
      const index = shared.push(undefined) - 1;
      const value = content();
      shared[index] = [value, 0];
      return value;
    },
    [SHARED](content) {
      const entry = shared[content() as number];
      if (!entry) throw new Error('a reference leads nowhere');
      repeated += entry[1] ||= countValues(entry[0]);
      if (repeated > MAX_SHARED_VALUES) throw new Error('its shared data stands for over 50 million values');
      return entry[0];
    },
    [UTF16]: (content) =>
      Array.from(new Uint16Array((content() as Uint8Array).slice().buffer), (unit) =>
        String.fromCharCode(unit),
      ).join(''),
  };
  return decode(bytes, { tags });
}

/** What the encoded data has too much of, found without building it. */
function findExcess(bytes: Uint8Array): string | undefined {
  const tokens = new Tokenizer(bytes, { allowBigInt: true });
  for (let values = 1, collections = 0; !tokens.done(); values++) {
    if (!tokens.next().type.terminal && ++collections > MAX_COLLECTIONS)
      return 'over 5 million objects and arrays';
    if (values > MAX_VALUES) return 'over 40 million values outside typed arrays';
  }
  return undefined;
}

function encodeIllFormed(text: string): Token[] | null {
  if (!LONE_SURROGATE.test(text)) return null;
  const units = Uint16Array.from({ length: text.length }, (_, i) => text.charCodeAt(i));
  return [new Token(Type.tag, UTF16), new Token(Type.bytes, new Uint8Array(units.buffer))];
}

function childrenOf(value: unknown): unknown[] {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return [];
  if (value instanceof Map) return [...value].flat();
  return value instanceof Set ? [...value] : Object.values(value);
}

function countValues(value: unknown): number {
  const own = ArrayBuffer.isView(value) ? value.byteLength >> 2 : 0;
  return childrenOf(value).reduce((sum: number, child) => sum + countValues(child), 1 + own);
}

function markSharing(root: unknown): unknown {
  const seen = new Set<unknown>();
  const repeated = new Set<unknown>();
  const find = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) return;
    if (seen.has(value)) return void repeated.add(value);
    seen.add(value);
    childrenOf(value).forEach(find);
  };
  find(root);

  const numbers = new Map<unknown, number>();
  const mark = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (!repeated.has(value)) return copy(value);
    if (numbers.has(value)) return new Tagged(SHARED, numbers.get(value));
    numbers.set(value, numbers.size);
    return new Tagged(SHAREABLE, copy(value));
  };
  const copy = (value: object): unknown => {
    if (ArrayBuffer.isView(value)) return value;
    if (Array.isArray(value)) return Array.from(value, mark);
    if (value instanceof Set) return new Set(Array.from(value, mark));
    if (value instanceof Map) return new Map(Array.from(value, ([key, item]) => [mark(key), mark(item)]));
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mark(item)]));
  };
  return mark(root);
}
