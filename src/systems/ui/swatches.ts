/** Holds one packed colour, as a column of the theme does. A bare one is allocated when it is passed to a call. */
export type Swatch = Uint32Array;

export const swatchOf = (color = 0): Swatch => Uint32Array.of(color);

export const CLEAR = swatchOf();
export const WHITE = swatchOf(0xffffffff);
export const BLACK = swatchOf(0xff000000);

/** `share` of the way from one colour to another. */
export function mix(from: Swatch, to: Swatch, share: number, out: Swatch): Swatch {
  let mixed = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    mixed |=
      Math.round(((from[0] >>> shift) & 255) * (1 - share) + ((to[0] >>> shift) & 255) * share) << shift;
  }
  out[0] = mixed;
  return out;
}

export function withAlpha(color: Swatch, alpha: number, out: Swatch): Swatch {
  out[0] = (color[0] & 0xffffff) | (Math.round(alpha * 255) << 24);
  return out;
}
