import { Random, math, sound } from 'tandem-engine';

const RATE = 22_050;
const LENGTH = RATE * 3;

/** A soft hiss under many bubbles, each a short note that rises. They wrap round, so the loop has no seam. */
function splash(): Float32Array {
  const random = new Random('water');
  const samples = new Float32Array(LENGTH);
  for (let i = 0, hiss = 0; i < LENGTH; i++)
    samples[i] = hiss = math.lerp(hiss, random.range(-0.12, 0.12), 0.3);
  for (let bubble = 0; bubble < 200; bubble++) {
    const [start, hertz, level] = [
      random.int(0, LENGTH - 1),
      random.range(450, 1700),
      random.range(0.02, 0.12),
    ];
    for (let i = 0; i < 800; i++) {
      const phase = ((math.TAU * hertz * i) / RATE) * (1 + i / 2400);
      samples[(start + i) % LENGTH] += math.sin(phase) * level * math.exp(-i / 160);
    }
  }
  return samples;
}

/** Mono, with 16 bits a sample. */
function toWav(samples: Float32Array): Uint8Array {
  const bytes = new Uint8Array(44 + samples.length * 2);
  const header = [
    0,
    bytes.length - 8,
    0,
    0,
    16,
    1 | (1 << 16),
    RATE,
    RATE * 2,
    2 | (16 << 16),
    0,
    bytes.length - 44,
  ];
  new Uint32Array(bytes.buffer, 0, 11).set(header);
  for (const [at, text] of Object.entries({ 0: 'RIFF', 8: 'WAVEfmt ', 36: 'data' })) {
    bytes.set(new TextEncoder().encode(text), Number(at));
  }
  new Int16Array(bytes.buffer, 44).set(samples.map((sample) => sample * 0x7fff));
  return bytes;
}

export const waterSound = sound(toWav(splash()));
