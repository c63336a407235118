import type { Pixels, Size } from '../../frame/media';
import { toSrgb } from '../../math/linear-color';

/** Texels a side. Decoding a larger file would take gigabytes. */
const MAX_SIDE = 8192;
/** The most that nine bits and an exponent of five hold. */
const BRIGHTEST = 65408;
/** By exponent, what a mantissa of 1 stands for. */
const STEPS = Array.from({ length: 32 }, (_, exponent) => ((1 << exponent) >>> 0) / (1 << 24));
const PREVIEW_WIDTH = 256;

/** Linear light, top row first. A texel is three 9-bit mantissas and their shared exponent, as in RGB9_E5. */
export class RadianceMap implements Pixels {
  readonly data: Uint8Array;
  private readonly words: Uint32Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    checkSize({ width, height });
    this.words = new Uint32Array(width * height);
    this.data = new Uint8Array(this.words.buffer);
  }

  set(texel: number, red: number, green: number, blue: number): void {
    const r = inRange(red);
    const g = inRange(green);
    const b = inRange(blue);
    const peak = Math.max(r, g, b);
    let exponent = peak < 1 ? Math.max(0, 23 - Math.clz32(peak * 0x1000000)) : 47 - Math.clz32(peak);
    if (peak / STEPS[exponent] >= 511.5) exponent++;
    const scale = 1 / STEPS[exponent];
    this.words[texel] =
      (r * scale + 0.5) | ((g * scale + 0.5) << 9) | ((b * scale + 0.5) << 18) | (exponent << 27);
  }

  get(texel: number, channel: number): number {
    const word = this.words[texel];
    return ((word >>> (channel * 9)) & 511) * STEPS[word >>> 27];
  }

  /** A small, ordinary image of it, cut off at white. */
  preview(): Pixels {
    const stride = Math.ceil(this.width / PREVIEW_WIDTH);
    const [width, height] = [this.width, this.height].map((side) => Math.ceil(side / stride));
    const data = new Uint8ClampedArray(width * height * 4).fill(255);
    for (let i = 0; i < width * height; i++) {
      const texel = (Math.floor(i / width) * this.width + (i % width)) * stride;
      for (let channel = 0; channel < 3; channel++)
        data[i * 4 + channel] = 255 * toSrgb(this.get(texel, channel));
    }
    return { width, height, data };
  }
}

/** Lossy compression leaves values below 0, and renderers leave NaNs. Both become black. */
function inRange(value: number): number {
  return value > 0 ? Math.min(value, BRIGHTEST) : 0;
}

export function checkSize({ width, height }: Size): void {
  if (!(width > 0 && height > 0)) throw damaged(`it states a size of ${width}×${height}`);
  if (Math.max(width, height) <= MAX_SIDE) return;
  throw new Error(
    `it is ${width}×${height}, and the limit is ${MAX_SIDE} a side. Use a smaller version, such as 2K.`,
  );
}

export function damaged(fault: string, cause?: unknown): Error {
  return new Error(`${fault}. Download or export it again.`, { cause });
}
