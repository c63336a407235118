// Makes WAV files from lists of notes.
const TAU = 2 * Math.PI;

// An instrument gives its level from the cycles and the seconds since its note began.
export const sine = (cycles) => Math.sin(TAU * cycles);
export const pluck = (cycles, time) => Math.sin(TAU * cycles + 1.6 * Math.exp(-time * 14) * sine(cycles * 2));
export const bass = (cycles, time) =>
  Math.sin(TAU * cycles + (0.8 + 1.8 * Math.exp(-time * 9)) * sine(cycles));
export const strings = (cycles) =>
  (sine(cycles * 0.997) + sine(cycles * 1.003) + 0.4 * sine(cycles * 2.002)) / 2;
export const hiss = (_, time) => ((Math.abs(Math.sin(time * 7_654_321)) * 9999) % 2) - 1;

/** `pitch` is a MIDI note, `slide` is in semitones over the note, and times are in seconds. */
function addNote(samples, rate, note) {
  const { play = pluck, pitch = 69, slide = 0, at = 0, length, volume, attack = 0.003, decay = 3 } = note;
  for (let i = 0, cycles = 0; i < length * rate; i++) {
    const time = i / rate;
    cycles += (440 * 2 ** ((pitch + (slide * time) / length - 69) / 12)) / rate;
    const envelope = Math.min(time / attack, 1) * (1 - time / length) ** decay;
    // A note that outlasts the sound goes on at its start, which makes a loop seamless.
    samples[(Math.round(at * rate) + i) % samples.length] += play(cycles, time) * envelope * volume;
  }
}

/** Mixes notes into 16-bit mono. */
export function record(notes, { rate = 22_050, seconds } = {}) {
  seconds ??= Math.max(...notes.map(({ at = 0, length }) => at + length));
  const samples = new Float64Array(Math.ceil(seconds * rate));
  for (const note of notes) addNote(samples, rate, note);

  const file = Buffer.alloc(44 + samples.length * 2);
  file.write('RIFF....WAVEfmt ');
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(16, 16); // The size of the format chunk.
  file.writeUInt16LE(1, 20); // Uncompressed.
  file.writeUInt16LE(1, 22); // Channels.
  file.writeUInt32LE(rate, 24);
  file.writeUInt32LE(rate * 2, 28); // Bytes a second.
  file.writeUInt16LE(2, 32); // Bytes a sample.
  file.writeUInt16LE(16, 34); // Bits a sample.
  file.write('data', 36);
  file.writeUInt32LE(samples.length * 2, 40);
  samples.forEach((level, i) => file.writeInt16LE(Math.round(Math.tanh(level) * 32_767), 44 + i * 2));
  return file;
}

export const tune = (pitches, step, length) =>
  pitches.map((pitch, i) => ({ pitch, at: i * step, length, volume: 0.3 }));
