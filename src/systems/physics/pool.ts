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

  clear(): void {
    this.length = 0;
  }
}
