const MAX_BYTES = 64e6;

/** The pixels of the frames that have no packet yet, so that another encoder can take them if this one fails. */
export class FrameBacklog {
  /** The number of frames added so far. */
  end = 0;
  /** Oldest first. Each picture lasts until the next begins. */
  private readonly pictures: { frame: number; pixels: Uint8Array<ArrayBuffer> }[] = [];

  add(pixels: Uint8Array<ArrayBuffer>, count: number): void {
    const { pictures } = this;
    if (pictures.at(-1)?.pixels !== pixels) pictures.push({ frame: this.end, pixels });
    this.end += count;
    while (pictures.length > 1 && pictures.length * pixels.length > MAX_BYTES) pictures.shift();
  }

  /** For a frame that there was no room to keep, the oldest picture stands in. */
  at(frame: number): Uint8Array<ArrayBuffer> {
    return (this.pictures.findLast((picture) => picture.frame <= frame) ?? this.pictures[0]).pixels;
  }

  dropBefore(frame: number): void {
    while (this.pictures[1]?.frame <= frame) this.pictures.shift();
  }
}
