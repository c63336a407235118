// Each export makes one WAV file, all on the notes of C major.
import { bass, hiss, record, sine, strings, tune } from '../pong-assets/synth.js';

/** A square wave's first two partials, which stay below half of the low sample rates. */
const reed = (cycles) => sine(cycles) + sine(cycles * 3) / 3;
const effect = (...notes) => record(notes, { rate: 16_000 });

export const jump = () =>
  effect({ play: reed, pitch: 62, slide: 14, length: 0.14, decay: 1.5, volume: 0.25 });
export const land = () =>
  effect(
    { play: sine, pitch: 48, slide: -12, length: 0.07, volume: 0.4 },
    { play: hiss, length: 0.05, volume: 0.1 },
  );
export const coin = () => effect(...tune([83, 88], 0.06, 0.22));
export const stomp = () =>
  effect(
    { play: bass, pitch: 62, slide: -22, length: 0.18, volume: 0.6 },
    { play: hiss, length: 0.08, volume: 0.25 },
  );
export const spring = () =>
  effect({ play: bass, pitch: 48, slide: 30, length: 0.3, decay: 1.5, volume: 0.4 });
export const hurt = () =>
  effect(
    { play: reed, pitch: 69, slide: -26, length: 0.4, decay: 1, volume: 0.3 },
    { play: hiss, length: 0.2, volume: 0.3 },
  );
export const win = () => effect(...tune([67, 72, 76, 79, 76, 79, 84], 0.09, 0.45));
export const click = () => effect({ pitch: 79, length: 0.06, volume: 0.25 });

/** A bar is a root, whether its chord is minor, and eight pitches of the tune, with 0 holding the last. */
function song(eighth, lead, bars) {
  const notes = bars.flatMap(([root, minor, ...melody], bar) =>
    melody.flatMap((pitch, step) => {
      const at = (bar * 8 + step) * eighth;
      const chord = [0, 7, minor ? 15 : 16, 7].map((interval) => root + 12 + interval);
      const held = melody[step + 1] === 0 ? 2.2 : 1.1;
      return [
        pitch && { play: lead, pitch, length: eighth * held, decay: 1, attack: 0.01, volume: 0.16 },
        pitch && { play: sine, pitch, at: at + eighth * 1.5, length: eighth * 2, volume: 0.05 },
        { pitch: chord[step % 4], length: eighth * 1.5, volume: 0.08 },
        step % 2 === 0 && {
          play: bass,
          pitch: root + (step % 4 ? 7 : 0),
          length: eighth * 1.6,
          decay: 1,
          volume: 0.18,
        },
        step % 4 === 0 && { play: sine, pitch: 48, slide: -24, length: 0.14, volume: 0.3 },
        { play: hiss, length: step % 4 === 2 ? 0.1 : 0.025, volume: 0.06 },
      ]
        .filter(Boolean)
        .map((note) => ({ at, ...note }));
    }),
  );
  return record(notes, { rate: 8000, seconds: bars.length * 8 * eighth });
}

export const day = () =>
  song(0.21, reed, [
    [48, false, 72, 0, 76, 79, 0, 76, 74, 72],
    [43, false, 74, 0, 71, 67, 0, 71, 74, 0],
    [45, true, 72, 0, 76, 81, 0, 79, 76, 72],
    [41, false, 77, 0, 76, 74, 0, 72, 69, 0],
    [48, false, 67, 72, 76, 79, 0, 81, 79, 76],
    [41, false, 77, 0, 81, 77, 0, 76, 74, 72],
    [43, false, 74, 0, 79, 0, 77, 76, 74, 71],
    [48, false, 72, 0, 0, 0, 67, 0, 69, 71],
  ]);

export const night = () =>
  song(0.26, strings, [
    [45, true, 76, 0, 0, 72, 69, 0, 72, 76],
    [41, false, 77, 0, 76, 0, 72, 0, 69, 0],
    [38, true, 74, 0, 0, 77, 81, 0, 77, 74],
    [40, true, 76, 0, 79, 0, 71, 0, 0, 0],
    [41, false, 69, 72, 77, 0, 81, 0, 79, 77],
    [43, false, 79, 0, 74, 0, 71, 0, 74, 0],
  ]);
