import { Bytes, type SoundHeader } from './bytes';
import { readMp4, readWebm } from './containers';
import { readMp3 } from './mp3';
import { readWav } from './wav';
import { readFlac, readOgg } from './xiph';

const REMEDY = 'Export it again as MP3, Ogg or WAV, or give its `duration`.';

/** Reads a sound's duration without decoding it. Decoders differ by a few milliseconds, which a game must not see. */
export function readSoundHeader(bytes: Uint8Array): SoundHeader {
  let header: SoundHeader | undefined;
  try {
    header = readByFormat(skipTags(new Bytes(bytes)));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    header = { duration: NaN };
  }
  if (!header) throw new Error(`it is not a WAV, MP3, Ogg, FLAC, M4A or WebM file. ${REMEDY}`);
  if (header.duration > 0 && header.duration < Infinity) return header;
  throw new Error(`it is empty or cut short, or does not say how long it is. ${REMEDY}`);
}

function readByFormat(file: Bytes): SoundHeader | undefined {
  if (file.has(8, 'WAVE')) return readWav(file);
  if (file.has(0, 'OggS')) return readOgg(file);
  if (file.has(0, 'fLaC')) return readFlac(file);
  if (file.has(4, 'ftyp')) return readMp4(file);
  if (file.has(0, '\x1a\x45\xdf\xa3')) return readWebm(file);
  return readMp3(file);
}

/** An ID3 tag's size has seven bits in each byte. */
function skipTags(file: Bytes): Bytes {
  while (file.has(0, 'ID3'))
    file = file.from(10 + file.all.subarray(6, 10).reduce((size, byte) => size * 128 + (byte & 127), 0));
  return file;
}
