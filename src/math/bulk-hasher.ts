import { Hasher, type NumberArray } from './hasher';

const PRIME = 0x9e3779b1;
/** Shorter arrays are not worth a view of their bits. */
const SHORTEST = 16;

/** A hasher that takes typed arrays by their bits, many times faster. Its results are not those that replays hold. */
export class BulkHasher extends Hasher {
  override numbers(values: NumberArray): this {
    if (values.length < SHORTEST) return super.numbers(values);
    // Equal arrays hash alike wherever they lie, and a view of words must begin at a multiple of four bytes.
    const aligned = values.byteOffset % 4 ? values.slice() : values;
    const count = (aligned.byteLength >> 4) << 2;
    if (!this.mixWords(new Int32Array(aligned.buffer, aligned.byteOffset, count), values))
      return super.numbers(values);
    return super.numbers(values.subarray((count * 4) / values.BYTES_PER_ELEMENT));
  }

  /** Takes nothing, and returns false, if `values` has a NaN, whose bits differ between processors. */
  private mixWords(words: Int32Array, values: NumberArray): boolean {
    // Four chains, which the processor works on side by side.
    let [a, b, c, d] = [1, 2, 3, 4];
    // A float's exponent that is all ones, in a NaN or an infinity, carries into the sign bit.
    let carries = 0;
    for (let i = 0; i < words.length; i += 4) {
      const first = words[i];
      const second = words[i + 1];
      const third = words[i + 2];
      const fourth = words[i + 3];
      a = mix(a, first);
      b = mix(b, second);
      c = mix(c, third);
      d = mix(d, fourth);
      carries |= carry(first) | carry(second) | carry(third) | carry(fourth);
    }
    const isFloat = values instanceof Float32Array || values instanceof Float64Array;
    if (carries < 0 && isFloat && values.includes(NaN)) return false;
    this.word(a).word(b).word(c).word(d);
    return true;
  }
}

function carry(word: number): number {
  return ((word & 0x7f800000) + 0x00800000) | 0;
}

function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, PRIME);
  return mixed ^ (mixed >>> 15);
}
