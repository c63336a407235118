import { zlibSync } from 'fflate';

const ascii = (text) => [...new TextEncoder().encode(text)];
const count = (length) => [...Array(length).keys()];

function toRgbe(rgb) {
  const peak = Math.max(...rgb);
  if (!peak) return [0, 0, 0, 0];
  const exponent = Math.floor(Math.log2(peak)) + 1;
  return [...rgb.map((part) => Math.floor(part * 2 ** (8 - exponent))), exponent + 128];
}

/** A row by channels, each as one run if it can be, and otherwise as it is. */
function encodeRow(pixels) {
  const channels = count(4).flatMap((channel) =>
    count(Math.ceil(pixels.length / 100)).flatMap((piece) => {
      const values = pixels.slice(piece * 100, piece * 100 + 100).map((pixel) => pixel[channel]);
      return new Set(values).size === 1 ? [128 + values.length, values[0]] : [values.length, ...values];
    }),
  );
  return [2, 2, pixels.length >> 8, pixels.length & 255, ...channels];
}

/** A Radiance file whose pixel at x, y from the top left is `paint(x, y)`. */
export function hdrFile(
  width,
  height,
  paint,
  { flat = false, header, size = `-Y ${height} +X ${width}\n` } = {},
) {
  const rows = count(height).map((y) => count(width).map((x) => toRgbe(paint(x, y))));
  const body = flat ? rows.flat(2) : rows.flatMap(encodeRow);
  return new Uint8Array(ascii((header ?? '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n') + size).concat(body));
}

const bytesOf = (Type, ...values) => [...new Uint8Array(new Type(values).buffer)];
const ints = (...values) => bytesOf(Int32Array, ...values);
const attribute = (name, type, value) => [...ascii(`${name}\0${type}\0`), ...ints(value.length), ...value];

function zipRow(raw) {
  const split = [...raw.filter((_, i) => i % 2 === 0), ...raw.filter((_, i) => i % 2)];
  const packed = zlibSync(Uint8Array.from(split, (byte, i) => (i ? byte - split[i - 1] + 128 : byte)));
  return packed.length < raw.length ? [...packed] : raw;
}

/** The same as an OpenEXR file of floats. Compression 2 zips each row; other codes are only stated. */
export function exrFile(
  width,
  height,
  paint,
  { compression = 2, names = 'BGR', lineOrder = 0, stated } = {},
) {
  const channels = [...names].flatMap((name) => [...ascii(`${name}\0`), ...ints(2, 0, 1, 1)]);
  const window = ints(0, 0, ...(stated ?? [width, height]).map((side) => side - 1));
  const header = [
    ...ints(20000630, 2),
    ...attribute('channels', 'chlist', [...channels, 0]),
    ...attribute('compression', 'compression', [compression]),
    ...attribute('dataWindow', 'box2i', window),
    ...attribute('displayWindow', 'box2i', window),
    ...attribute('lineOrder', 'lineOrder', [lineOrder]),
    0,
  ];
  const rows = count(height).map((y) => {
    const planes = [...names].map((name) =>
      count(width).map((x) => paint(x, y)['RGB'.indexOf(name)] ?? paint(x, y)[0]),
    );
    const raw = bytesOf(Float32Array, ...planes.flat());
    const data = compression === 2 ? zipRow(raw) : raw;
    return [...ints(y, data.length), ...data];
  });
  let at = header.length + height * 8;
  const offsets = rows.flatMap((row) => ints((at += row.length) - row.length, 0));
  return new Uint8Array(header.concat(offsets, rows.flat()));
}
