import { describe, usageError } from '../errors';
import { Hasher, type NumberArray } from '../math/hasher';

const MAX_DEPTH = 100;

/**
 * Hashes nested data, and refuses whatever a copy would not bring back as it was.
 * `where` names the data in that refusal.
 */
export function hashData(value: unknown, where: string, hasher = new Hasher()): Hasher {
  const path: unknown[] = [];

  function refuse(problem: string): never {
    const place = [where, ...path.slice(0, 8)].join('.');
    throw usageError(
      `${place} ${problem}. Game state must be plain data: ` +
        'numbers, strings, booleans, null, arrays, typed arrays, plain objects, Maps and Sets.',
    );
  }

  function visitChild(key: unknown, child: unknown): void {
    if (path.push(key) > MAX_DEPTH) refuse(`contains itself, or nests more than ${MAX_DEPTH} deep`);
    visit(child);
    path.pop();
  }

  function visit(item: unknown): void {
    if (typeof item === 'number') hasher.word(1).number(item);
    else if (typeof item === 'string') hasher.word(2).string(item);
    else if (typeof item === 'function' || typeof item === 'symbol') refuse(`is ${describe(item)}`);
    else if (typeof item !== 'object' || item === null) hasher.word(3).string(String(item));
    else if (isTypedArray(item)) hasher.word(4).word(item.length).numbers(item);
    else if (Array.isArray(item)) {
      hasher.word(5).word(item.length);
      for (let i = 0; i < item.length; i++) visitChild(i, item[i]);
    } else if (item instanceof Map || item instanceof Set) {
      hasher.word(item instanceof Map ? 6 : 7);
      visit([...item]);
    } else if (isPlainObject(item)) {
      const keys = Object.keys(item);
      hasher.word(8).word(keys.length);
      for (const key of keys) {
        hasher.string(key);
        visitChild(key, item[key]);
      }
    } else refuse(`is an instance of ${item.constructor.name}`);
  }

  visit(value);
  return hasher;
}

/** A deep copy, so that the world shares nothing with the caller. `where` names data that is refused. */
export function copyData<T>(value: T, where: string): T {
  if (isScalar(value)) return value;
  // Most events are flat records, and a tick may emit thousands.
  if (typeof value === 'object' && isPlainObject(value!) && Object.values(value).every(isScalar)) {
    return { ...value };
  }
  return new Copier().copy(value, where);
}

/** Makes deep copies of plain data. An object that occurs twice in all that it copies does so in the copies too. */
export class Copier {
  private readonly copies = new Map<object, unknown>();

  copy<T>(value: T, where: string): T {
    try {
      return isScalar(value) ? value : (this.visit(value as object, 0) as T);
    } catch (error) {
      // This slower walk keeps the path, and so can say what is wrong and where.
      hashData(value, where);
      throw error;
    }
  }

  private visit(item: object, depth: number): unknown {
    if (depth > MAX_DEPTH) throw new RangeError('The data nests too deep.');
    let copy = this.copies.get(item);
    if (!copy) this.copies.set(item, (copy = this.copyOnce(item, depth + 1)));
    return copy;
  }

  private child(value: unknown, depth: number): unknown {
    return isScalar(value) ? value : this.visit(value as object, depth);
  }

  private copyOnce(item: object, depth: number): unknown {
    if (Array.isArray(item)) {
      const copy: unknown[] = item.slice();
      for (let i = 0; i < copy.length; i++)
        if (!isScalar(copy[i])) copy[i] = this.visit(copy[i] as object, depth);
      return copy;
    }
    if (typeof item === 'object' && isPlainObject(item)) {
      const copy = { ...item };
      for (const key in copy) if (!isScalar(copy[key])) copy[key] = this.visit(copy[key] as object, depth);
      return copy;
    }
    if (item instanceof Map) {
      const copy = new Map();
      item.forEach((value, key) => copy.set(this.child(key, depth), this.child(value, depth)));
      return copy;
    }
    if (item instanceof Set) return new Set(Array.from(item, (value) => this.child(value, depth)));
    if (!isTypedArray(item)) throw new TypeError('The data is not plain.');
    // Two views of one buffer stay that.
    if (!this.copies.has(item.buffer))
      this.copies.set(item.buffer, new Uint8Array(item.buffer).slice().buffer);
    // By its tag, so that Node's Buffer becomes a Uint8Array.
    const ArrayType = globalThis[item[Symbol.toStringTag]] as Uint8ArrayConstructor;
    return new ArrayType(this.copies.get(item.buffer) as ArrayBuffer, item.byteOffset, item.length);
  }
}

/** Whether two values hold the same, in the same order. Functions and class instances equal only themselves. */
export function isEqualData(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  if (isPlainObject(a) && isPlainObject(b)) {
    const keys = Object.keys(a);
    return isEqualData(keys, Object.keys(b)) && keys.every((key) => isEqualData(a[key], b[key]));
  }
  if (a.constructor !== b.constructor) return false;
  if (a instanceof Map || a instanceof Set) {
    return a.size === (b as typeof a).size && isEqualData([...a], [...(b as typeof a)]);
  }
  if (!Array.isArray(a) && !isTypedArray(a)) return false;
  const other = b as typeof a;
  if (a.length !== other.length) return false;
  for (let i = 0; i < a.length; i++) if (!isEqualData(a[i], other[i])) return false;
  return true;
}

function isScalar(value: unknown): boolean {
  const type = typeof value;
  return value === null || (type !== 'object' && type !== 'function' && type !== 'symbol');
}

function isTypedArray(item: object): item is NumberArray {
  return ArrayBuffer.isView(item) && 'length' in item;
}

function isPlainObject(item: object): item is Record<string, unknown> {
  const prototype: unknown = Object.getPrototypeOf(item);
  // Looks one step further than Object.prototype, which differs between a page and its frames.
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}
