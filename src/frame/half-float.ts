const float = new Float32Array(1);
const bits = new Uint32Array(float.buffer);

/** 1 as a 16-bit float. */
export const HALF_ONE = 0x3c00;

/** The 16 bits of a positive number as a half float, clamped to the normal range. */
export function positiveHalf(value: number): number {
  float[0] = value;
  const rounded = ((bits[0] + 0x1000) >>> 13) - (112 << 10);
  return Math.min(Math.max(rounded, 0x0400), 0x7bff);
}
