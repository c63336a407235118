/** What a sound file says of itself, in seconds. */
export interface SoundHeader {
  readonly duration: number;
  readonly loopStart?: number;
  readonly loopEnd?: number;
}

/** A file's bytes. Reading a number past their end throws a RangeError. */
export class Bytes extends DataView<ArrayBufferLike> {
  constructor(readonly all: Uint8Array) {
    super(all.buffer, all.byteOffset, all.length);
  }

  from(start: number, end?: number): Bytes {
    return new Bytes(this.all.subarray(start, end));
  }

  text(at: number, length: number): string {
    return String.fromCharCode(...this.all.subarray(at, at + length));
  }

  has(at: number, text: string): boolean {
    return this.text(at, text.length) === text;
  }

  /** An unsigned number of any width, with its highest byte first. */
  big(at: number, length: number): number {
    let value = 0;
    for (let i = 0; i < length; i++) value = value * 256 + this.getUint8(at + i);
    return value;
  }

  /** One of 32 bits, with its lowest byte first. */
  little(at: number): number {
    return this.getUint32(at, true);
  }
}
