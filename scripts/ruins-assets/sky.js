// An evening panorama, with streaks of cloud and two ranges of hills.
import { PNG } from 'pngjs';
import { channels } from './modelling.js';

const [WIDTH, HEIGHT] = [1024, 512];
const [ZENITH, HAZE, CLOUD, FAR_HILL, NEAR_HILL, EARTH] = [
  0x4f8fdc, 0xf8dcb4, 0xfff4e6, 0xb9b8cc, 0x93a8b0, 0x7d8560,
].map(channels);

const mix = (a, b, share) => a.map((value, i) => value + (b[i] - value) * Math.min(Math.max(share, 0), 1));
/** Whole frequencies, so that the picture's ends meet. */
const ripple = (angle, seed) =>
  [3, 7, 13, 29].reduce(
    (sum, frequency, i) => sum + Math.sin(angle * frequency + seed * (i + 1)) / (i + 1.5),
    0,
  );

function colorAt(angle, rise) {
  const cloud = (ripple(angle, rise * 14) + Math.sin(rise * 38 + 2 * Math.sin(angle * 2)) - 0.9) * 1.5;
  let color = mix(HAZE, ZENITH, Math.max(rise * 2.6, 0) ** 0.7);
  color = mix(color, CLOUD, Math.min(cloud, 0.8) * Math.max(1 - rise * 1.6, 0));
  color = mix(color, FAR_HILL, (0.085 + 0.035 * ripple(angle, 1) - rise) * 160);
  color = mix(color, NEAR_HILL, (0.035 + 0.022 * ripple(angle, 4) - rise) * 160);
  return mix(color, EARTH, (-rise - 0.1) * 5);
}

export function sky() {
  const image = new PNG({ width: WIDTH, height: HEIGHT });
  for (let y = 0; y < HEIGHT; y++)
    for (let x = 0; x < WIDTH; x++) {
      const color = colorAt((x / WIDTH) * 2 * Math.PI, (0.5 - y / HEIGHT) * Math.PI);
      image.data.set(
        [...color, 1].map((value) => Math.round(value * 255)),
        (y * WIDTH + x) * 4,
      );
    }
  return PNG.sync.write(image, { colorType: 2, deflateStrategy: 0 });
}
