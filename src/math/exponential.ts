// Portable for the same reason, and by the same means, as trigonometry.ts.
import { polynomial, series } from './series';

// ln 2 in two parts; the first has 32 bits, so multiplying it by an exponent is exact.
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
const SMALLEST_NORMAL = 2.2250738585072014e-308;

const EXPONENTIAL = /* @__PURE__ */ series(15, (n, previous) => previous / n);
const AREA_TANGENT = /* @__PURE__ */ series(12, (n) => 1 / (2 * n + 1));
const bits = new DataView(new ArrayBuffer(8));

function powerOfTwo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** `Math.exp`, with the same bits in every engine. */
export function exp(x: number): number {
  if (x > 710) return Infinity;
  if (x < -746) return 0;
  const twos = Math.round(x / Math.LN2);
  const rest = x - twos * LN2_HIGH - twos * LN2_LOW;
  // Two factors, because 2^twos alone can leave the range of normal numbers.
  const half = twos >> 1;
  return polynomial(EXPONENTIAL, rest) * powerOfTwo(half) * powerOfTwo(twos - half);
}

/** The natural logarithm. */
export function log(x: number): number {
  if (!(x > 0)) return x === 0 ? -Infinity : NaN;
  if (x === Infinity) return x;
  if (x < SMALLEST_NORMAL) return log(x * powerOfTwo(54)) - 54 * Math.LN2;
  bits.setFloat64(0, x);
  const high = bits.getUint32(0);
  let twos = (high >>> 20) - 1023;
  bits.setUint32(0, (high & 0xfffff) | (1023 << 20));
  let mantissa = bits.getFloat64(0);
  if (mantissa > Math.SQRT2) {
    mantissa /= 2;
    twos++;
  }
  const ratio = (mantissa - 1) / (mantissa + 1);
  return twos * LN2_HIGH + (2 * ratio * polynomial(AREA_TANGENT, ratio * ratio) + twos * LN2_LOW);
}

/** `Math.pow`, with the same bits in every engine. */
export function pow(base: number, exponent: number): number {
  const whole = Number.isInteger(exponent);
  // Squaring keeps results such as 2^10 and 10^3 exact.
  if (whole && Math.abs(exponent) <= 1024) {
    let result = 1;
    for (let n = Math.abs(exponent), factor = base; n > 0; n >>= 1, factor *= factor) {
      if (n & 1) result *= factor;
    }
    if (exponent >= 0) return result;
    if (Number.isFinite(result)) return 1 / result;
  }
  const negative = base < 0 || (whole && Object.is(base, -0));
  if (negative && (whole || !Number.isFinite(base) || !Number.isFinite(exponent))) {
    return (Math.abs(exponent % 2) === 1 ? -1 : 1) * pow(-base, exponent);
  }
  return exponent === 0.5 && base > 0 ? Math.sqrt(base) : exp(exponent * log(base));
}
