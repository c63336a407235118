// Makes PNG files from functions of a pixel's place.
import { PNG } from 'pngjs';

export const clamp = (value) => Math.min(Math.max(value, 0), 1);
export const mix = (from, to, share) => from + (to - from) * share;

export const [GREY_ALPHA, RGB, RGBA] = [4, 2, 6];

/** `shade` gets pixels from the centre, y up, and returns red, green, blue and alpha from 0 to 1. */
export function paint(width, height, colorType, shade) {
  const png = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) {
    const color = shade((i % width) + 0.5 - width / 2, height / 2 - 0.5 - Math.floor(i / width));
    color.forEach((channel, offset) => (png.data[i * 4 + offset] = Math.round(clamp(channel) * 255)));
  }
  return PNG.sync.write(png, { colorType, deflateStrategy: 1 });
}

/** Smooth, from 0 to 1, and unrelated from one whole coordinate to the next. */
export function noise(x, y) {
  const at = (column, row) => Math.abs(Math.sin(column * 91.7 + row * 263.3) * 31_415.9) % 1;
  const ease = (share) => share * share * (3 - 2 * share);
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const across = (line) => mix(at(column, line), at(column + 1, line), ease(x - column));
  return mix(across(row), across(row + 1), ease(y - row));
}
