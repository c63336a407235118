import { describe } from '../../../errors';

export function damaged(fault: string): Error {
  return new Error(`${fault}. Export it again, or check it with the Khronos glTF validator.`);
}

/** Follows one of the file's references by number. */
export function item<T>(list: readonly T[] | undefined, index: number | undefined, what: string): T {
  if (Number.isInteger(index) && list?.[index!]) return list[index!];
  throw damaged(`it refers to ${what} ${describe(index)}, which it does not have`);
}

export function extensionOf<T>(owner: { extensions?: Record<string, unknown> }, name: string): T | undefined {
  return owner.extensions?.[name] as T | undefined;
}

const isFloat = (value: unknown): boolean => typeof value === 'number' && Number.isFinite(Math.fround(value));

/** One of the file's lists of numbers, or its default. */
export function numbers<T extends readonly number[]>(given: unknown, otherwise: T, what: string): T {
  if (given === undefined) return otherwise;
  const fits = Array.isArray(given) && given.length >= otherwise.length && given.every(isFloat);
  if (fits) return given.slice(0, otherwise.length) as unknown as T;
  throw damaged(
    `a ${what} in it is not ${otherwise.length === 1 ? 'a number' : `${otherwise.length} numbers`}`,
  );
}

export function number(given: unknown, otherwise: number, what: string): number {
  return numbers([given ?? otherwise], [otherwise], what)[0];
}
