const kindOf = (value: unknown): string => Object.prototype.toString.call(value);

/**
 * A stored value in the shape of its default, or an error. Keys that a newer version of the game has added take
 * their defaults. A default of null, or an empty list, says nothing of what belongs there.
 */
export function inShapeOf(model: unknown, value: unknown): unknown {
  if (model === null || model === undefined) return value;
  if (kindOf(value) !== kindOf(model) || (Number.isNaN(value) && !Number.isNaN(model))) {
    throw new TypeError('The stored value is of another kind than its default.');
  }
  if (Array.isArray(model)) {
    const items = value as unknown[];
    if (Object.keys(items).length !== items.length) throw new TypeError('The stored list has holes.');
    const isUniform = model.every((item) => kindOf(item) === kindOf(model[0]));
    return items.map((item, i) => inShapeOf(model[i] ?? (isUniform ? model[0] : null), item));
  }
  if (kindOf(model) !== kindOf({})) return value;
  const stored = value as Record<string, unknown>;
  const known = Object.entries(model).map(([key, part]) => [
    key,
    key in stored ? inShapeOf(part, stored[key]) : part,
  ]);
  return { ...stored, ...Object.fromEntries(known) };
}
