const scratch = new DataView(new ArrayBuffer(8));
const CANONICAL_NAN = 0x7ff80000;

export type NumberArray = Float32Array | Float64Array | Int32Array | Uint32Array | Uint16Array | Uint8Array;

/** A 64-bit streaming hash that tells states apart. It is no defence against forgery. */
export class Hasher {
  private low = 0x243f6a88;
  private high = 0x13198a2e;

  word(word: number): this {
    const low = Math.imul(this.low ^ word, 0x9e3779b1);
    const high = Math.imul(this.high + word, 0x85ebca77);
    this.low = (low << 13) | (low >>> 19);
    this.high = ((high << 17) | (high >>> 15)) ^ low;
    return this;
  }

  /** All NaNs hash alike, since their bits differ between processors. */
  number(value: number): this {
    if (Number.isNaN(value)) return this.word(CANONICAL_NAN).word(0);
    scratch.setFloat64(0, value);
    return this.word(scratch.getInt32(0)).word(scratch.getInt32(4));
  }

  numbers(values: NumberArray): this {
    for (let i = 0; i < values.length; i++) this.number(values[i]);
    return this;
  }

  string(text: string): this {
    for (let i = 0; i < text.length; i++) this.word(text.charCodeAt(i));
    return this.word(text.length);
  }

  words(): [number, number] {
    return [avalanche(this.low + avalanche(this.high)), avalanche(this.high ^ avalanche(this.low))];
  }

  /** Sixteen hexadecimal digits. */
  digest(): string {
    return this.words()
      .map((word) => word.toString(16).padStart(8, '0'))
      .join('');
  }
}

function avalanche(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x7feb352d);
  word = Math.imul(word ^ (word >>> 15), 0x846ca68b);
  return (word ^ (word >>> 16)) >>> 0;
}
