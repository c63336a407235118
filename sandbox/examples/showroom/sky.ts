// Paints an evening sky as a Radiance file. A real game would load a photograph: hdrImage('dusk.hdr').
import { math } from 'tandem-engine';

const [WIDTH, HEIGHT] = [512, 256];
const ZENITH = [0.04, 0.1, 0.3];
const HORIZON = [0.9, 0.42, 0.25];
const HILLS = [0.09, 0.07, 0.08];
const SUN = [1, 0.62, 0.3];

function lightFrom(yaw: number, pitch: number): number[] {
  const ridge = 0.05 + 0.03 * math.sin(yaw * 5) + 0.015 * math.sin(yaw * 13 + 1);
  const open = math.clamp((pitch - ridge) * 25, 0, 1);
  const haze = math.exp(-4 * Math.abs(pitch)) * (0.65 + 0.35 * math.cos(yaw));
  const fromSun = math.hypot(yaw, pitch - 0.17);
  const glare = 200 * math.exp(-fromSun * fromSun * 900) + 0.7 * math.exp(-fromSun * 5);
  return SUN.map((sun, i) => math.lerp(HILLS[i], math.lerp(ZENITH[i], HORIZON[i], haze) + sun * glare, open));
}

export function paintSky(): Uint8Array {
  const header = new TextEncoder().encode(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${HEIGHT} +X ${WIDTH}\n`);
  const file = new Uint8Array(header.length + WIDTH * HEIGHT * 4);
  file.set(header);
  for (let i = 0; i < WIDTH * HEIGHT; i++) {
    const light = lightFrom(
      ((i % WIDTH) / WIDTH - 0.5) * 2 * Math.PI,
      (0.5 - Math.floor(i / WIDTH) / HEIGHT) * Math.PI,
    );
    // Three bytes share an exponent.
    let [scale, exponent] = [0.25, 138];
    while (Math.max(...light) * scale < 128) [scale, exponent] = [scale * 2, exponent - 1];
    file.set([...light.map((part) => part * scale), exponent], header.length + i * 4);
  }
  return file;
}
