import { bass, hiss, record, sine, tune } from '../pong-assets/synth.js';

const noise = (length, volume, more) => ({ play: hiss, length, volume, ...more });
const thud = (pitch, slide, length, volume, at = 0) => ({ play: bass, pitch, slide, length, volume, at });
/** Steel rings at pitches that make no chord. */
const ring = (pitch) => ({ play: sine, pitch, length: 0.3, volume: 0.12 });
const rubble = (count, step, volume) =>
  Array.from({ length: count }, (_, i) => noise(step, volume * (1 - i / count / 2), { at: i * step }));

const EFFECTS = {
  step: [noise(0.05, 0.1), thud(45, -6, 0.06, 0.16)],
  swing: [noise(0.2, 0.24, { attack: 0.08, decay: 2 })],
  clang: [noise(0.04, 0.3), ...[88, 94.4, 99.7].map(ring)],
  hurt: [thud(60, -18, 0.28, 0.55), noise(0.1, 0.25)],
  knock: [thud(52, -5, 0.09, 0.5), thud(47, -4, 0.1, 0.3, 0.07), noise(0.03, 0.2)],
  crumble: [thud(43, -14, 0.4, 0.45), ...rubble(7, 0.07, 0.3)],
  gate: [{ ...thud(29, 2, 2, 0.45), decay: 1 }, ...rubble(18, 0.11, 0.16)],
  won: tune([67, 71, 74, 79, 83, 86], 0.11, 0.8),
  lost: tune([67, 63, 60, 48], 0.24, 0.8),
};

export const soundFiles = () =>
  Object.fromEntries(
    Object.entries(EFFECTS).map(([name, notes]) => [`${name}.wav`, record(notes, { rate: 16_000 })]),
  );
