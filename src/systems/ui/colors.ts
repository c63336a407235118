// These work on packed colours.
export const CLEAR = 0;
export const WHITE = 0xffffffff;
export const BLACK = 0xff000000;

/** `share` of the way from one colour to another. */
export function mix(from: number, to: number, share: number): number {
  let mixed = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    mixed |= Math.round(((from >>> shift) & 255) * (1 - share) + ((to >>> shift) & 255) * share) << shift;
  }
  return mixed;
}

export function withAlpha(color: number, alpha: number): number {
  return (color & 0xffffff) | (Math.round(alpha * 255) << 24);
}
