// BT.709 at limited range, in 16-bit fixed point. Browsers differ in the matrix that they would choose.
const RED = 0.2126;
const BLUE = 0.0722;
const GREEN = 1 - RED - BLUE;
const fixed = (scale: number, weights: number[]): number[] =>
  weights.map((weight) => Math.round((weight * scale * 65536) / 255));

const [YR, YG, YB] = fixed(219, [RED, GREEN, BLUE]);
const [UR, UG, UB] = fixed(112 / (1 - BLUE), [-RED, -GREEN, 1 - BLUE]);
const [VR, VG, VB] = fixed(112 / (1 - RED), [1 - RED, -GREEN, -BLUE]);
const LUMA_OFFSET = 16.5 * 65536;
/** For the sum of four pixels. */
const CHROMA_OFFSET = 128.5 * 65536 * 4;

/** Fills `out` with the Y, U and V planes of a picture whose sides are even. */
export function toI420(rgba: Uint8ClampedArray, width: number, height: number, out: Uint8Array): void {
  let u = width * height;
  let v = u + u / 4;
  for (let y = 0; y < height; y += 2) {
    for (let x = 0; x < width; x += 2) {
      let reds = 0;
      let greens = 0;
      let blues = 0;
      for (let corner = 0; corner < 4; corner++) {
        const pixel = (y + (corner >> 1)) * width + x + (corner & 1);
        const red = rgba[pixel * 4];
        const green = rgba[pixel * 4 + 1];
        const blue = rgba[pixel * 4 + 2];
        out[pixel] = (YR * red + YG * green + YB * blue + LUMA_OFFSET) >> 16;
        reds += red;
        greens += green;
        blues += blue;
      }
      out[u++] = (UR * reds + UG * greens + UB * blues + CHROMA_OFFSET) >> 18;
      out[v++] = (VR * reds + VG * greens + VB * blues + CHROMA_OFFSET) >> 18;
    }
  }
}
