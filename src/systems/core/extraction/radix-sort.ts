/** Stable sorts of a list of indices, which keep their scratch space between calls. */
export class RadixSorter {
  order = new Uint32Array(0);
  private spare = new Uint32Array(0);
  private count = 0;
  private readonly offsets = new Uint32Array(256);

  /** Starts again from 0, 1, 2… */
  reset(count: number): void {
    if (count > this.order.length) {
      this.order = new Uint32Array(roomFor(count));
      this.spare = new Uint32Array(this.order.length);
    }
    this.count = count;
    for (let i = 0; i < count; i++) this.order[i] = i;
  }

  /** Sorts by `keys[index]`. Sort by the least important key first. */
  sortBy(keys: Uint32Array | Uint8Array): void {
    const { count, offsets } = this;
    let differing = 0;
    let sorted = true;
    for (let i = 1, { order } = this; i < count; i++) {
      differing |= keys[order[i]] ^ keys[order[0]];
      if (keys[order[i]] < keys[order[i - 1]]) sorted = false;
    }
    for (let shift = 0; shift < 32 && !sorted; shift += 8) {
      if (!((differing >>> shift) & 255)) continue;
      const { order, spare } = this;
      offsets.fill(0);
      for (let i = 0; i < count; i++) offsets[(keys[i] >>> shift) & 255]++;
      for (let byte = 0, sum = 0; byte < 256; byte++) offsets[byte] = (sum += offsets[byte]) - offsets[byte];
      for (let i = 0; i < count; i++) spare[offsets[(keys[order[i]] >>> shift) & 255]++] = order[i];
      this.order = spare;
      this.spare = order;
    }
  }
}

/** A length with headroom, so that a growing list is seldom allocated again. */
export function roomFor(count: number): number {
  return count + (count >> 2) + 64;
}
