import type { Bytes, SoundHeader } from './bytes';

/** Whole numbers, floats, A-law, µ-law, and the extensible form of those. Any other format is compressed in blocks. */
const UNCOMPRESSED = [1, 3, 6, 7, 0xfffe];

export function readWav(file: Bytes): SoundHeader {
  const chunks = new Map<string, Bytes>();
  for (let at = 12; at + 8 <= file.byteLength;) {
    const name = file.text(at, 4);
    // A recorder that could not go back leaves the size at 0, or at its highest.
    const size = file.little(at + 4) || (name === 'data' ? file.byteLength : 0);
    chunks.set(name, file.from(at + 8, at + 8 + size));
    at += 8 + size + (size % 2);
  }
  const [format, data, fact, sampler] = ['fmt ', 'data', 'fact', 'smpl'].map((name) => chunks.get(name));
  if (!format || !data) return { duration: NaN };
  const rate = format.little(4);
  const duration = UNCOMPRESSED.includes(format.getUint16(0, true))
    ? Math.floor(data.byteLength / format.getUint16(12, true)) / rate
    : fact
      ? fact.little(0) / rate
      : data.byteLength / format.little(8);
  if (!sampler || sampler.byteLength < 60 || !sampler.little(28)) return { duration };
  // A sampler's loop includes its last sample.
  return { duration, loopStart: sampler.little(44) / rate, loopEnd: (sampler.little(48) + 1) / rate };
}
