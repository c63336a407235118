/** Enough for the frames that can be under way at once, from several extractors. */
const MAX_SPARE = 16;

/** Buffers that travel to the page and back, so that a steady game allocates none. */
export class BufferPool {
  /** Oldest first. */
  private readonly spare: ArrayBuffer[] = [];

  take(bytes: number): ArrayBuffer {
    const index = this.spare.findLastIndex(
      ({ byteLength }) => byteLength >= bytes && byteLength <= bytes * 4,
    );
    if (index >= 0) return this.spare.splice(index, 1)[0];
    // A miss means that the sizes in use have changed, so the longest unused buffer is unlikely to serve again.
    this.spare.shift();
    return new ArrayBuffer(bytes + (bytes >> 3));
  }

  give(buffer: ArrayBuffer): void {
    if (this.spare.push(buffer) > MAX_SPARE) this.spare.shift();
  }
}
