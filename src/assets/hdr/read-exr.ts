import parseExr from 'parse-exr';
import { messageOf } from '../../errors';
import { RadianceMap, checkSize, damaged } from './radiance-map';

/** The library's code for 32-bit floats. */
const FLOATS = 1015;
const DEEP_OR_MULTIPART = 0x18;
/** Codes of the `compression` attribute. Those before ZIP store one row at a time. */
const ZIP = 3;
const B44 = [6, 7];
const LAST_KNOWN = 9;
const REMEDY = 'Export it again as a plain RGB image with ZIP or PIZ compression.';

/** Reads an OpenEXR image. */
export function readExr(bytes: Uint8Array): RadianceMap {
  checkHeader(bytes);
  const { width, height, data } = decode(bytes);
  const channels = data.length / (width * height);
  const step = channels > 1 ? 1 : 0;
  const map = new RadianceMap(width, height);
  for (let y = 0; y < height; y++) {
    // The library gives the bottom row first.
    for (let x = 0, at = (height - 1 - y) * width * channels; x < width; x++, at += channels)
      map.set(y * width + x, data[at], data[at + step], data[at + 2 * step]);
  }
  return map;
}

function decode(bytes: Uint8Array): ReturnType<typeof parseExr> {
  try {
    return parseExr(new Uint8Array(bytes).buffer, FLOATS);
  } catch (cause) {
    if (/unsupported/.test(messageOf(cause)))
      throw new Error(`it has no R, G and B channels of floats. ${REMEDY}`, { cause });
    throw damaged('it is cut short or damaged', cause);
  }
}

/** Refuses what the library would misread, or would need too much memory for. */
function checkHeader(bytes: Uint8Array): void {
  if (bytes[5] & DEEP_OR_MULTIPART) throw new Error(`it has several parts, or deep data. ${REMEDY}`);
  const attributes = readAttributes(bytes);
  const window = attributes.get('dataWindow');
  if (window?.length !== 16) throw damaged('its header states no size');
  const [left, top, right, bottom] = new Int32Array(new Uint8Array(window).buffer);
  checkSize({ width: right - left + 1, height: bottom - top + 1 });
  const compression = attributes.get('compression')?.[0] ?? 0;
  if (B44.includes(compression) || compression > LAST_KNOWN)
    throw new Error(
      `it uses ${compression > LAST_KNOWN ? 'HTJ2K or a newer' : 'B44'} compression. ${REMEDY}`,
    );
  if (attributes.get('lineOrder')?.[0] && compression >= ZIP && !attributes.has('tiles'))
    throw new Error('its rows are stored from the bottom up. Export it again with increasing line order.');
}

/** Each is a name, a type, a length and a value. */
function readAttributes(bytes: Uint8Array): Map<string, Uint8Array> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const attributes = new Map<string, Uint8Array>();
  for (let at = 8; bytes[at] !== 0;) {
    const nameEnd = bytes.indexOf(0, at);
    const typeEnd = nameEnd < 0 ? -1 : bytes.indexOf(0, nameEnd + 1);
    const start = typeEnd + 5;
    if (typeEnd < 0 || start > bytes.length) throw damaged('it is cut short within its header');
    const end = start + view.getUint32(start - 4, true);
    attributes.set(new TextDecoder().decode(bytes.subarray(at, nameEnd)), bytes.subarray(start, end));
    at = end;
  }
  return attributes;
}
