// Ogg, with Vorbis or Opus in it, and FLAC. They share their form of comments.
import { Bytes, type SoundHeader } from './bytes';

const OPUS_RATE = 48_000;
/** Bytes. Cover art can make comments long. */
const MAX_COMMENTS = 1 << 22;

export function readOgg(file: Bytes): SoundHeader {
  const serial = file.little(14);
  const headers: Uint8Array[] = [];
  let samples = 0;
  for (let at = 0; file.has(at, 'OggS') && at + 27 <= file.byteLength;) {
    const start = at + 27 + file.getUint8(at + 26);
    const end = file.all.subarray(at + 27, start).reduce((sum, size) => sum + size, start);
    if (end > file.byteLength) break;
    if (file.little(at + 14) === serial) {
      // A page on which no packet ends has -1.
      const position = Number(file.getBigInt64(at + 6, true));
      if (position > 0) samples = position;
      else if (!samples) headers.push(file.all.subarray(start, end));
    }
    at = end;
  }
  if (!headers.length) return { duration: NaN };
  const [first, comments] = [new Bytes(headers[0]), join(headers.slice(1))];
  if (first.has(1, 'vorbis')) return withLoop(samples, first.little(12), comments);
  if (first.has(1, 'FLAC')) return withLoop(samples, flacRate(first.from(17)), comments);
  if (!first.has(0, 'OpusHead')) return { duration: NaN };
  return withLoop(samples - first.getUint16(10, true), OPUS_RATE, comments);
}

export function readFlac(file: Bytes): SoundHeader {
  const info = file.from(8);
  let comments: Uint8Array = new Uint8Array();
  for (let at = 4, isLast = false; !isLast; at += 4 + file.big(at + 1, 3)) {
    isLast = file.getUint8(at) > 127;
    if ((file.getUint8(at) & 127) === 4) comments = file.from(at + 4, at + 4 + file.big(at + 1, 3)).all;
  }
  return withLoop(info.big(13, 5) % 0x10_0000_0000, flacRate(info), comments);
}

const flacRate = (info: Bytes): number => info.big(10, 3) >> 4;

function join(parts: readonly Uint8Array[]): Uint8Array {
  const all = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (all.set(part, at), at + part.length), 0);
  return all;
}

/** Adds the loop that RPG Maker's tags give, which count samples. */
function withLoop(samples: number, rate: number, comments: Uint8Array): SoundHeader {
  const bytes = new Bytes(comments.subarray(0, MAX_COMMENTS));
  const tags: Record<string, number> = {};
  // Each comment follows its length. This decoder gives one character for each byte.
  for (const { 1: name, index } of new TextDecoder('latin1')
    .decode(bytes.all)
    .matchAll(/LOOP_?(START|LENGTH|END)=/gi)) {
    const length = index < 4 ? 0 : bytes.little(index - 4);
    const value = length < 64 ? bytes.text(index, length).split('=')[1] : '';
    if (/^\s*\d+\s*$/.test(value)) tags[name.toUpperCase()] = Number(value);
  }
  const { START: start = 0, LENGTH: length, END: end = length ? start + length : samples } = tags;
  return { duration: samples / rate, loopStart: start / rate, loopEnd: end / rate };
}
