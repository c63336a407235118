const ascii = (text) => [...text].map((letter) => letter.charCodeAt(0));
const big = (value, bytes) =>
  Array.from({ length: bytes }, (_, i) => (value >>> (8 * (bytes - 1 - i))) & 255);
const little = (value, bytes) => big(value, bytes).reverse();
const box = (name, ...content) => [...big(8 + content.length, 4), ...ascii(name), ...content];

function pngChunk(name, content) {
  const body = [...ascii(name), ...content];
  let crc = -1;
  for (const byte of body) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return [...big(content.length, 4), ...body, ...big(~crc, 4)];
}

/** The start of a file in each format, which states a size and has no pixels. No decoder gives a size for these. */
export function imageHeaders(width, height) {
  const headers = {
    png: [
      ...ascii('\x89PNG\r\n\x1a\n'),
      ...pngChunk('IHDR', [...big(width, 4), ...big(height, 4), 8, 6, 0, 0, 0]),
    ],
    jpeg: [0xff, 0xd8, 0xff, 0xc0, 0, 11, 8, ...big(height, 2), ...big(width, 2), 1, 1, 0x11, 0],
    gif: [...ascii('GIF89a'), ...little(width, 2), ...little(height, 2), 0, 0, 0],
    'gif whose frame outgrows it': [
      ...ascii('GIF89a\x01\0\x01\0\x80\0\0rgbRGB!\xfe\x02hi\0,\0\0\0\0'),
      ...little(width, 2),
      ...little(height, 2),
    ],
    bmp: [...ascii('BM'), ...[54, 0, 54, 40, width, height, 0x180001].flatMap((word) => little(word, 4))],
    webp: [
      ...ascii('RIFF\x16\0\0\0WEBPVP8X\n\0\0\0\0\0\0\0'),
      ...little(width - 1, 3),
      ...little(height - 1, 3),
    ],
    avif: [
      ...box('ftyp', ...ascii('avif\0\0\0\0')),
      ...box(
        'meta',
        0,
        0,
        0,
        0,
        ...box('iprp', ...box('ipco', ...box('ispe', 0, 0, 0, 0, ...big(width, 4), ...big(height, 4)))),
      ),
    ],
  };
  return Object.entries(headers).map(([format, bytes]) => [format, new Uint8Array(bytes)]);
}

/** Adds an EXIF orientation to a PNG, a JPEG, or a WebP that has the extended header. */
export function withOrientation(file, orientation) {
  const tiff = [...ascii('MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0'), orientation, 0, 0, 0, 0, 0, 0];
  const insert = (at, bytes) => new Uint8Array([...file.subarray(0, at), ...bytes, ...file.subarray(at)]);
  if (file[0] === 0x89) return insert(33, pngChunk('eXIf', tiff));
  if (file[0] === 0xff)
    return insert(2, [0xff, 0xe1, ...big(8 + tiff.length, 2), ...ascii('Exif\0\0'), ...tiff]);
  const webp = insert(file.length, [...ascii('EXIF'), ...little(tiff.length, 4), ...tiff]);
  webp.set(little(webp.length - 8, 4), 4);
  webp[20] |= 0x08;
  return webp;
}
