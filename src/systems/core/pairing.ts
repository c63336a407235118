/** For a plugin's `reconcile`: for each of `after`, the one of `before` that it was. Each function gives a key, or none; the earlier ones count first. */
export function pairUp<Item, Old extends Item>(
  before: readonly Old[],
  after: readonly Item[],
  keys: readonly ((item: Item) => unknown)[],
): (Old | undefined)[] {
  const pairs: (Old | undefined)[] = after.map(() => undefined);
  const free = new Set(before);
  for (const keyOf of keys) {
    const byKey = new Map<unknown, Old[]>();
    // In reverse, so that namesakes are popped in their order.
    for (const old of [...free].reverse()) {
      const key = keyOf(old);
      if (key) (byKey.get(key) ?? byKey.set(key, []).get(key)!).push(old);
    }
    after.forEach((item, i) => {
      pairs[i] ??= byKey.get(keyOf(item))?.pop();
      free.delete(pairs[i]!);
    });
  }
  return pairs;
}
