/** A binary heap of nodes, by key, then by tie-break, then by number. That order is total, so ties always fall alike. */
export class Frontier {
  size = 0;
  /** Key, tie-break and node of each entry. */
  private entries = new Float64Array(3 * 256);

  get leastKey(): number {
    return this.entries[0];
  }

  push(key: number, tie: number, node: number): void {
    if (3 * this.size === this.entries.length) {
      const larger = new Float64Array(2 * this.entries.length);
      larger.set(this.entries);
      this.entries = larger;
    }
    const { entries } = this;
    let slot = this.size++;
    entries[3 * slot] = key;
    entries[3 * slot + 1] = tie;
    entries[3 * slot + 2] = node;
    for (; slot && this.isBefore(slot, (slot - 1) >> 1); slot = (slot - 1) >> 1)
      this.swap(slot, (slot - 1) >> 1);
  }

  pop(): number {
    const node = this.entries[2] | 0;
    const size = --this.size;
    this.swap(0, size);
    for (let slot = 0, child = 1; child < size; slot = child, child = 2 * slot + 1) {
      if (child + 1 < size && this.isBefore(child + 1, child)) child++;
      if (!this.isBefore(child, slot)) break;
      this.swap(slot, child);
    }
    return node;
  }

  private isBefore(a: number, b: number): boolean {
    const { entries } = this;
    if (entries[3 * a] !== entries[3 * b]) return entries[3 * a] < entries[3 * b];
    return (entries[3 * a + 1] - entries[3 * b + 1] || entries[3 * a + 2] - entries[3 * b + 2]) < 0;
  }

  private swap(a: number, b: number): void {
    const { entries } = this;
    for (let i = 0; i < 3; i++) {
      const held = entries[3 * a + i];
      entries[3 * a + i] = entries[3 * b + i];
      entries[3 * b + i] = held;
    }
  }
}
