import type { Bytes, SoundHeader } from './bytes';

/** Kilobits a second in layer III, for MPEG 1 and for the later versions. */
const BIT_RATES = [
  [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
  [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];
const SAMPLE_RATES = [44_100, 48_000, 32_000];
/** Bytes of padding or of a broken tag that may come before the first frame. */
const MAX_JUNK = 1 << 16;

interface Mp3Frame {
  readonly size: number;
  readonly samples: number;
  readonly rate: number;
  /** From its start to where an encoder puts its notes. */
  readonly notes: number;
}

function frameAt(file: Bytes, at: number): Mp3Frame | undefined {
  if (at + 4 > file.byteLength) return undefined;
  const word = file.getUint32(at);
  const version = (word >> 19) & 3;
  if (word >>> 21 !== 0x7ff || version === 1 || ((word >> 17) & 3) !== 1) return undefined;
  const isFirstVersion = version === 3;
  const bitRate = BIT_RATES[isFirstVersion ? 0 : 1][(word >> 12) & 15];
  const rate = SAMPLE_RATES[(word >> 10) & 3] / [4, 0, 2, 1][version];
  if (!bitRate || !rate) return undefined;
  const samples = isFirstVersion ? 1152 : 576;
  const isMono = ((word >> 6) & 3) === 3;
  const size = Math.floor((samples * 125 * bitRate) / rate) + ((word >> 9) & 1);
  return { size, samples, rate, notes: 4 + (isFirstVersion ? (isMono ? 17 : 32) : isMono ? 9 : 17) };
}

/** The next place at which three frames follow each other, or fewer and then the end. One alone may be chance. */
function findFrames(file: Bytes, from: number): number {
  const follow = (at: number, count: number): boolean => {
    const frame = frameAt(file, at);
    return (
      !!frame && (count === 1 || at + frame.size === file.byteLength || follow(at + frame.size, count - 1))
    );
  };
  for (let at = from; at < Math.min(from + MAX_JUNK, file.byteLength); at++) if (follow(at, 3)) return at;
  return -1;
}

/** Counts the frames, since a file's own count may be missing or wrong. Undefined if it is no MP3. */
export function readMp3(file: Bytes): SoundHeader | undefined {
  const start = findFrames(file, 0);
  if (start < 0) return undefined;
  const first = frameAt(file, start)!;
  let samples = -unheardSamples(file.from(start, start + first.size), first);
  for (let at = start; at >= 0;) {
    const frame = frameAt(file, at);
    samples += frame?.samples ?? 0;
    at = frame ? at + frame.size : findFrames(file, at);
  }
  return { duration: samples / first.rate };
}

/** An encoder's notes take a frame, and may say how much silence it has added at each end. */
function unheardSamples(frame: Bytes, { notes, samples }: Mp3Frame): number {
  if (frame.has(36, 'VBRI')) return samples;
  if (!frame.has(notes, 'Xing') && !frame.has(notes, 'Info')) return 0;
  const flags = frame.getUint32(notes + 4);
  const encoder = [4, 4, 100, 4].reduce((at, size, bit) => at + ((flags >> bit) & 1) * size, notes + 8);
  if (!/^(LAME|Lav[fc])/.test(frame.text(encoder, 4))) return samples;
  const gaps = frame.big(encoder + 21, 3);
  return samples + (gaps >> 12) + (gaps & 0xfff);
}
