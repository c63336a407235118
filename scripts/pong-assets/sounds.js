// Each export makes one WAV file, all in the key of A minor.
import { bass, hiss, record, sine, strings, tune } from './synth.js';

export const hit = () =>
  record([
    { pitch: 69, length: 0.18, volume: 0.55 },
    { play: sine, pitch: 52, slide: -14, length: 0.08, volume: 0.4 },
    { play: hiss, length: 0.02, volume: 0.2 },
  ]);

export const wall = () => record([{ pitch: 57, slide: -1, length: 0.12, volume: 0.45 }]);

export const click = () => record([{ pitch: 81, length: 0.07, volume: 0.25 }]);

export const goal = () =>
  record([
    { play: bass, pitch: 50, slide: -26, length: 0.55, volume: 0.6 },
    { play: hiss, length: 0.4, volume: 0.25, decay: 5 },
    ...tune([76, 81], 0.08, 0.35),
  ]);

export const win = () => record(tune([60, 64, 67, 72, 67, 72, 76, 79], 0.1, 0.55), { rate: 16_000 });

export const lose = () => record(tune([64, 60, 59, 57], 0.2, 0.6), { rate: 16_000 });

/** Four bars at 100 beats a minute: A minor, F, C, G. */
export function music() {
  const sixteenth = 0.15;
  const chords = [
    [57, 60, 64, 69],
    [53, 60, 65, 69],
    [55, 60, 64, 67],
    [55, 59, 62, 67],
  ];
  const roots = [45, 41, 48, 43];
  const arpeggio = [0, 2, 3, 1, 2, 3, 1, 2];
  const notes = [];
  for (let step = 0; step < 64; step++) {
    const [at, chord, root] = [step * sixteenth, chords[step >> 4], roots[step >> 4]];
    const add = (note) => notes.push({ at, ...note });
    if (step % 16 === 0) {
      for (const pitch of chord)
        add({ play: strings, pitch, length: 3, attack: 0.7, decay: 0.8, volume: 0.07 });
    }
    if (step % 4 === 0) add({ play: sine, pitch: 48, slide: -26, length: 0.2, volume: 0.45 });
    if (step % 8 === 4) add({ play: hiss, length: 0.14, volume: 0.1 });
    if (step % 4 === 2) add({ play: hiss, length: 0.04, volume: 0.05 });
    if (step % 4 >= 2) add({ play: bass, pitch: root, length: 0.17, decay: 1, volume: 0.2 });
    const pitch = chord[arpeggio[step % 8]] + 12;
    add({ pitch, length: 0.26, volume: step % 2 ? 0.05 : 0.08 });
    add({ play: sine, pitch, at: at + 3 * sixteenth, length: 0.3, volume: 0.03 });
  }
  return record(notes, { rate: 12_000, seconds: 64 * sixteenth });
}
