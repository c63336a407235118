// MP4 and WebM, whose headers state a duration.
import type { Bytes, SoundHeader } from './bytes';

/** The contents of the first box at a path. */
function findBox(within: Bytes, [name, ...rest]: string[]): Bytes | undefined {
  for (let at = 0; at + 8 <= within.byteLength;) {
    const stated = within.getUint32(at);
    const size = stated === 1 ? within.big(at + 8, 8) : stated || within.byteLength;
    const box = within.from(at + (stated === 1 ? 16 : 8), at + size);
    if (within.has(at + 4, name)) return rest.length ? findBox(box, rest) : box;
    at += Math.max(size, 8);
  }
  return undefined;
}

export function readMp4(file: Bytes): SoundHeader {
  const header = findBox(file, ['moov', 'mvhd']);
  if (!header) return { duration: NaN };
  const isWide = header.getUint8(0) === 1;
  return { duration: isWide ? header.big(24, 8) / header.big(20, 4) : header.big(16, 4) / header.big(12, 4) };
}

const [SEGMENT, INFO, CLUSTER, TIME_SCALE, DURATION] = [0x18538067, 0x1549a966, 0x1f43b675, 0x2ad7b1, 0x4489];

export function readWebm(file: Bytes): SoundHeader {
  /** The first byte of an id or a size tells its width. */
  const widthAt = (at: number): number => Math.clz32(file.getUint8(at)) - 23;
  let [nanoseconds, units] = [1e6, NaN];
  for (let at = 0; at < file.byteLength;) {
    const id = file.big(at, widthAt(at));
    if (id === CLUSTER) break;
    at += widthAt(at);
    const width = widthAt(at);
    const size = file.all
      .subarray(at + 1, at + width)
      .reduce((sum, byte) => sum * 256 + byte, file.all[at] & (255 >> width));
    at += width;
    if (id === TIME_SCALE) nanoseconds = file.big(at, size);
    if (id === DURATION) units = size === 4 ? file.getFloat32(at) : file.getFloat64(at);
    if (id !== SEGMENT && id !== INFO) at += size;
  }
  return { duration: (units * nanoseconds) / 1e9 };
}
