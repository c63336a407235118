import { describe } from '../../errors';

const DECIMAL = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i;
/** Far above any size or position, and well within a 32-bit float. */
const LARGEST = 1e9;

export type Raw = Record<string | symbol, unknown>;

/** An element of an XML file has this: a function that gives its name and line. */
export const PLACE = Symbol('place');

export const isRecord = (value: unknown): value is Raw =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** One object in a file. Each read checks the value, and a refusal names the place. A fallback makes a key optional. */
export class Fields {
  readonly raw: Raw;

  constructor(
    raw: unknown,
    /** Empty for the asset's own file, which the message names anyway. */
    readonly file = '',
    private readonly path = '',
  ) {
    this.raw = isRecord(raw) ? raw : {};
    if (!isRecord(raw)) this.fail(`there is ${describe(raw)} in place of an object`);
  }

  fail(problem: string, remedy = 'Correct it, or export the file again.'): never {
    const place = (this.raw[PLACE] as (() => string) | undefined)?.() ?? (this.path || 'the top level');
    throw new Error(`${this.file && `in ${this.file}, `}at ${place}, ${problem}. ${remedy}`);
  }

  has(key: string): boolean {
    return Object.hasOwn(this.raw, key) && this.raw[key] !== null && this.raw[key] !== undefined;
  }

  number(key: string, fallback?: number, least = -LARGEST, most = LARGEST): number {
    const value = this.value(key, fallback);
    const number = typeof value === 'string' && DECIMAL.test(value) ? Number(value) : value;
    if (typeof number !== 'number') return this.refuse(key, 'a number');
    return number >= least && number <= most ? number : this.refuse(key, `from ${least} to ${most}`);
  }

  integer(key: string, fallback?: number, least = 0, most = LARGEST): number {
    const number = this.number(key, fallback, least, most);
    return Number.isInteger(number) ? number : this.refuse(key, 'a whole number');
  }

  text(key: string, fallback?: string): string {
    const value = this.value(key, fallback);
    return typeof value === 'string' || typeof value === 'number' ? String(value) : this.refuse(key, 'text');
  }

  flag(key: string, fallback = false): boolean {
    const value = this.value(key, fallback);
    const word = typeof value === 'object' ? '' : String(value).trim().toLowerCase();
    if (!['true', '1', 'false', '0'].includes(word)) this.refuse(key, 'true or false');
    return word === 'true' || word === '1';
  }

  choice<const Name extends string>(key: string, names: readonly Name[], fallback = names[0]): Name {
    const name = (this.text(key, '').trim().toLowerCase() || fallback) as Name;
    return names.includes(name) ? name : this.refuse(key, `one of ${names.join(', ')}`);
  }

  child(key: string): Fields {
    return this.within(key, this.value(key));
  }

  optional(key: string): Fields | undefined {
    return this.has(key) ? this.child(key) : undefined;
  }

  array(key: string): unknown[] {
    const value = this.value(key, []);
    return Array.isArray(value) ? value : this.refuse(key, 'a list');
  }

  list(key: string): Fields[] {
    return this.array(key).map((item, index) => this.within(`${key}[${index}]`, item));
  }

  private within(step: string, raw: unknown): Fields {
    return new Fields(raw, this.file, this.path ? `${this.path}.${step}` : step);
  }

  private value(key: string, fallback?: unknown): unknown {
    return this.has(key) ? this.raw[key] : (fallback ?? this.fail(`"${key}" is missing`));
  }

  private refuse(key: string, expected: string): never {
    return this.fail(`"${key}" is ${describe(this.raw[key])}, but must be ${expected}`);
  }
}
