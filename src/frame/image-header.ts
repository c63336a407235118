import { imageMeta } from 'image-meta';
import { type Size, UNDECODABLE_IMAGE } from './media';

/** The size that an image file will have, read without decoding it. */
export function readImageSize(bytes: Uint8Array): Size {
  let hint = '';
  try {
    const { type, width, height, orientation = 1 } = imageMeta(bytes);
    if (type === 'svg') hint = ' For an SVG file, use svg().';
    if (type === 'gif' && width && height) return withFirstFrame(bytes, width, height);
    // Browsers turn a photo as its EXIF orientation says; 5 to 8 lie on their side.
    if (width && height && type !== 'svg')
      return orientation >= 5 ? { width: height, height: width } : { width, height };
  } catch {
    // Reported below, as an image without a size is.
  }
  throw new Error(UNDECODABLE_IMAGE + hint);
}

const GIF_EXTENSION = 0x21;
const GIF_FRAME = 0x2c;

/** Browsers enlarge a GIF to hold its first frame, whatever size its header states. */
function withFirstFrame(gif: Uint8Array, width: number, height: number): Size {
  const paletteBytes = gif[10] & 0x80 ? 6 << (gif[10] & 7) : 0;
  let at = 13 + paletteBytes;
  while (gif[at] === GIF_EXTENSION) {
    // After its label come blocks that each start with their length, up to an empty one.
    for (at += 2; gif[at];) at += gif[at] + 1;
    at++;
  }
  if (gif[at] !== GIF_FRAME) return { width, height };
  const [left, top, across, down] = [1, 3, 5, 7].map((i) => gif[at + i] | (gif[at + i + 1] << 8));
  return { width: Math.max(width, left + across), height: Math.max(height, top + down) };
}
