import { imageMeta } from 'image-meta';
import { type Size, UNDECODABLE_IMAGE } from './media';

/** The size that an image file will have, read without decoding it. */
export function readImageSize(bytes: Uint8Array): Size {
  try {
    const { type, width, height, orientation = 1 } = imageMeta(bytes);
    // Browsers turn a photo as its EXIF orientation says; 5 to 8 lie on their side.
    if (width && height && type !== 'svg')
      return orientation >= 5 ? { width: height, height: width } : { width, height };
  } catch {
    // Reported below, as an image without a size is.
  }
  throw new Error(UNDECODABLE_IMAGE);
}
