import { usageError } from '../errors';

function refuse(): never {
  throw usageError(
    "An asset's value cannot change. Copy it into a component or a resource, and change that.",
  );
}

const REFUSALS = {
  set: { value: refuse },
  add: { value: refuse },
  delete: { value: refuse },
  clear: { value: refuse },
};

/**
 * Makes the plain data in a value read-only, since no restore could undo a write to it. An instance of a class, or an
 * object with methods, may be a library with caches of its own, and is left alone.
 * Returns the typed arrays in it, which JavaScript cannot freeze.
 */
export function freezeData(value: unknown): ArrayBufferView[] {
  const views: ArrayBufferView[] = [];
  const reached = new Set<unknown>([value]);
  const reach = (item: unknown): unknown => typeof item === 'object' && reached.add(item);
  for (const item of reached) {
    if (typeof item !== 'object' || item === null) continue;
    if (ArrayBuffer.isView(item)) views.push(item);
    else if (item instanceof Map || item instanceof Set) {
      item.forEach(reach);
      if (Object.isExtensible(item)) Object.freeze(Object.defineProperties(item, REFUSALS));
    } else if (Array.isArray(item)) Object.freeze(item).forEach(reach);
    else if (isRecord(item)) Object.values(Object.freeze(item)).forEach(reach);
  }
  return views;
}

function isRecord(item: object): boolean {
  const isPlain = [Object.prototype, null].includes(Object.getPrototypeOf(item));
  return isPlain && !Object.values(item).some((part) => typeof part === 'function');
}
