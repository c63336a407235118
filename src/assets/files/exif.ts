/**
 * A copy of a JPEG, PNG or WebP file without its EXIF data, or of any other file as it is. Browsers turn an image as that
 * data says, and `createImageBitmap` has no option against it that they all follow.
 */
export function withoutExif(file: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(file);
  const view = new DataView(bytes.buffer);
  const has = (at: number, text: string): boolean =>
    [...text].every((letter, i) => bytes[at + i] === letter.charCodeAt(0));

  if (has(0, '\xff\xd8')) {
    // Segments up to the start of the scan. The EXIF one becomes a comment.
    for (let at = 2; at + 4 <= bytes.length && bytes[at] === 0xff && bytes[at + 1] !== 0xda;) {
      if (has(at, '\xff\xe1') && has(at + 4, 'Exif'))
        bytes.set([0xfe, bytes[at + 2], bytes[at + 3], 0], at + 1);
      at += bytes[at + 1] === 0xff ? 1 : 2 + view.getUint16(at + 2);
    }
  } else if (has(0, '\x89PNG')) {
    for (let at = 8, end; at + 12 <= bytes.length; at = end) {
      end = Math.min(at + 12 + view.getUint32(at), bytes.length);
      if (has(at + 4, 'eXIf')) return bytes.copyWithin(at, end).slice(0, bytes.length - (end - at));
    }
  } else if (has(0, 'RIFF') && has(8, 'WEBPVP8X')) {
    // The header's flag for it goes, and its chunk gets a name that decoders skip.
    bytes[20] &= ~0x08;
    for (let at = 12; at + 8 <= bytes.length; at += 8 + 2 * Math.ceil(view.getUint32(at + 4, true) / 2)) {
      if (has(at, 'EXIF')) bytes.set(new TextEncoder().encode('JUNK'), at);
    }
  }
  return bytes;
}
