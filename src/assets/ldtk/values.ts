import { describe } from '../../errors';
import type { Fields } from '../files/fields';

/** The most pixels in a cell's or a tile's side. */
export const MAX_GRID = 65_535;
const LARGEST = 1e9;

/** A list of this many numbers. */
export function numbers(owner: Fields, key: string, count: number): number[] {
  const values = owner.array(key);
  const isSound =
    values.length === count && values.every((v) => typeof v === 'number' && Math.abs(v) <= LARGEST);
  return isSound ? (values as number[]) : owner.fail(`"${key}" must be a list of ${count} numbers`);
}

/** A list of whole numbers, of any length. */
export function integers(owner: Fields, key: string, values: unknown = owner.array(key)): number[] {
  const isSound = Array.isArray(values) && values.every(Number.isSafeInteger);
  return isSound ? values : owner.fail(`"${key}" must hold only whole numbers`);
}

export function texts(owner: Fields, key: string): string[] {
  const values = owner.array(key);
  return values.every((v) => typeof v === 'string') ? values : owner.fail(`"${key}" must hold only text`);
}

export function colorOf(owner: Fields, key: string): string | undefined {
  const text = owner.text(key, '').trim().toLowerCase();
  if (!text || /^#[0-9a-f]{6}$/.test(text)) return text || undefined;
  return owner.fail(`"${key}" is ${describe(text)}, but must be a colour, as #rrggbb`);
}

/** The definitions in a list, by their uids. */
export const byUid = (owner: Fields, key: string): Map<number, Fields> =>
  new Map(owner.list(key).map((item) => [item.integer('uid'), item]));
