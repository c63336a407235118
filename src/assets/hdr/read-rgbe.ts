import { pow } from '../../math/exponential';
import { RadianceMap, damaged } from './radiance-map';

const MAX_HEADER_BYTES = 65_536;
const SIZE_LINE = /\n([-+])([XY]) +(\d+) +([-+])[XY] +(\d+) *\r?\n/;

/** Reads a Radiance picture, the format of `.hdr` files. */
export function readRgbe(bytes: Uint8Array): RadianceMap {
  const header = new TextDecoder('latin1').decode(bytes.subarray(0, MAX_HEADER_BYTES));
  const size = SIZE_LINE.exec(header);
  if (!size) throw damaged('its header states no size');
  const [line, rowOrder, firstAxis, rows, columnOrder, columns] = size;
  if (/^FORMAT=.*xyze/im.test(header.slice(0, size.index)))
    throw new Error('its colours are XYZ. Export it again as RGB.');
  if (firstAxis === 'X')
    throw new Error('it is stored column by column. Export it again from an image editor.');

  const [width, height] = [Number(columns), Number(rows)];
  const map = new RadianceMap(width, height);
  const scales = Array.from({ length: 256 }, (_, exponent) => exponent && pow(2, exponent - 136));
  const reader = new RowReader(bytes, size.index + line.length, width);
  for (let y = 0; y < height; y++) {
    const row = reader.next();
    const start = (rowOrder === '-' ? y : height - 1 - y) * width;
    for (let x = 0; x < width; x++) {
      const scale = scales[row[x * 4 + 3]];
      const texel = start + (columnOrder === '+' ? x : width - 1 - x);
      map.set(texel, row[x * 4] * scale, row[x * 4 + 1] * scale, row[x * 4 + 2] * scale);
    }
  }
  return map;
}

/** Gives each row as red, green, blue and exponent bytes, however it was stored. */
class RowReader {
  private readonly row: Uint8Array;

  constructor(
    private readonly bytes: Uint8Array,
    private at: number,
    private readonly width: number,
  ) {
    this.row = new Uint8Array(width * 4);
  }

  next(): Uint8Array {
    const { bytes, at, width } = this;
    const byChannel = bytes[at] === 2 && bytes[at + 1] === 2 && bytes[at + 2] * 256 + bytes[at + 3] === width;
    if (byChannel) this.readChannels();
    else this.readPixels();
    return this.row;
  }

  private readChannels(): void {
    const { row, width } = this;
    this.at += 4;
    for (let channel = 0; channel < 4; channel++) {
      for (let x = 0; x < width;) {
        const code = this.byte();
        const repeated = code > 128 ? this.byte() : undefined;
        const end = x + (code > 128 ? code - 128 : code);
        if (!code || end > width) throw damaged('one of its rows is damaged');
        for (; x < end; x++) row[x * 4 + channel] = repeated ?? this.byte();
      }
    }
  }

  /** In the oldest files, a pixel of 1, 1, 1 repeats the one before, and several in a row make a larger count. */
  private readPixels(): void {
    const { row } = this;
    for (let i = 0, unit = 1; i < row.length;) {
      for (let channel = 0; channel < 4; channel++) row[i + channel] = this.byte();
      const isRun = i > 0 && row[i] === 1 && row[i + 1] === 1 && row[i + 2] === 1;
      const end = i + 4 * (isRun ? row[i + 3] * unit : 1);
      if (!(end <= row.length)) throw damaged('one of its rows is damaged');
      if (isRun) for (; i < end; i++) row[i] = row[i - 4];
      i = end;
      unit = isRun ? unit * 256 : 1;
    }
  }

  private byte(): number {
    if (this.at >= this.bytes.length) throw damaged('it is cut short');
    return this.bytes[this.at++];
  }
}
