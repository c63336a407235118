/** A list whose items are filled in again after `clear`, so that it allocates only when it grows. */
export class Pool<T> {
  length = 0;
  private readonly items: T[] = [];

  constructor(private readonly create: () => T) {}

  at(index: number): T {
    return this.items[index];
  }

  /** A further item, which still has its old values. */
  add(): T {
    if (this.length === this.items.length) this.items.push(this.create());
    return this.items[this.length++];
  }

  /** A stable insertion sort, for short lists. */
  sort(precedes: (a: T, b: T) => boolean): void {
    const { items } = this;
    for (let i = 1; i < this.length; i++) {
      const item = items[i];
      let at = i;
      for (; at > 0 && precedes(item, items[at - 1]); at--) items[at] = items[at - 1];
      items[at] = item;
    }
  }

  clear(): void {
    this.length = 0;
  }
}
