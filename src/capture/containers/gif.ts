// ffmpeg makes a GIF of each segment, with a palette of its own. This joins them without decoding.
import type { Size } from '../../frame/media';
import type { Container } from '../packet';
import type { Destination } from './destination';

const EXTENSION = 0x21;
const FRAME_CONTROL = 0xf9;
const IMAGE = 0x2c;
const TRAILER = 0x3b;
const HAS_PALETTE = 0x80;
const PALETTE_SIZE_BITS = 7;
const HEADER_BYTES = 13;
const CONTROL_BYTES = 8;
const DESCRIPTOR_BYTES = 10;
const DELAY_OFFSET = 4;

const paletteBytes = (flags: number): number => (flags & HAS_PALETTE ? 6 << (flags & PALETTE_SIZE_BITS) : 0);
const ascii = (text: string): Uint8Array => new TextEncoder().encode(text);
const uint16 = (value: number): number[] => [value & 255, value >> 8];

/** The frames of one of ffmpeg's GIFs: each is its control block, then its image with the palette in it. */
export function splitGif(file: Uint8Array): Uint8Array[] {
  const fileFlags = file[10];
  let at = HEADER_BYTES + paletteBytes(fileFlags);
  const palette = file.subarray(HEADER_BYTES, at);
  const skipData = (): void => {
    while (file[at]) at += file[at] + 1;
    at++;
  };
  const frames: Uint8Array[] = [];
  let control = file.subarray(0, 0);
  while (file[at] === EXTENSION || file[at] === IMAGE) {
    const start = at;
    if (file[start] === EXTENSION) {
      at += 2;
      skipData();
      if (file[start + 1] === FRAME_CONTROL) control = file.subarray(start, at);
      continue;
    }
    const body = start + DESCRIPTOR_BYTES;
    const flags = file[body - 1];
    // One byte before the data gives the size of its codes.
    at = body + paletteBytes(flags) + 1;
    skipData();
    const borrowed = flags & HAS_PALETTE ? [] : palette;
    const frame = new Uint8Array(CONTROL_BYTES + at - start + borrowed.length);
    const paletteStart = CONTROL_BYTES + DESCRIPTOR_BYTES;
    frame.set(control);
    frame.set(file.subarray(start, body), CONTROL_BYTES);
    if (borrowed.length) frame[paletteStart - 1] |= HAS_PALETTE | (fileFlags & PALETTE_SIZE_BITS);
    frame.set(borrowed, paletteStart);
    frame.set(file.subarray(body, at), paletteStart + borrowed.length);
    frames.push(frame);
  }
  return frames;
}

export async function gifContainer({ width, height }: Size, destination: Destination): Promise<Container> {
  const screen = [...ascii('GIF89a'), ...uint16(width), ...uint16(height), 0x70, 0, 0];
  const loopForever = [EXTENSION, 0xff, 11, ...ascii('NETSCAPE2.0'), 3, 1, 0, 0, 0];
  await destination.write(Uint8Array.from([...screen, ...loopForever]));
  return {
    addPicture({ data, time, duration }) {
      // Rounding both ends, not the length, keeps the whole true to time at any frame rate.
      const hundredths = Math.round((time + duration) * 100) - Math.round(time * 100);
      const frame = data.slice();
      frame.set(uint16(hundredths), DELAY_OFFSET);
      return destination.write(frame);
    },
    finish: () => destination.write(Uint8Array.of(TRAILER)),
  };
}
