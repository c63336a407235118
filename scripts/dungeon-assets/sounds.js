// Effects and music, all in D minor.
import { bass, hiss, pluck, record, sine, strings, tune } from '../pong-assets/synth.js';

const noise = (length, volume, more) => ({ play: hiss, length, volume, ...more });
const thud = (pitch, slide, length, volume) => ({ play: bass, pitch, slide, length, volume });

const EFFECTS = {
  swing: [noise(0.13, 0.22, { attack: 0.04, decay: 2 })],
  dash: [noise(0.2, 0.16, { attack: 0.02 }), { play: sine, pitch: 55, slide: 12, length: 0.15, volume: 0.2 }],
  hit: [thud(57, -18, 0.12, 0.5), noise(0.06, 0.3)],
  slain: [thud(50, -24, 0.3, 0.5), ...[0, 0.06, 0.13].map((at) => noise(0.06, 0.25, { at }))],
  smash: [noise(0.22, 0.35), ...tune([93, 86, 89], 0.04, 0.06)],
  hurt: [thud(65, -20, 0.35, 0.6), noise(0.15, 0.3)],
  cast: [{ play: strings, pitch: 86, slide: -17, length: 0.3, volume: 0.25 }],
  heal: tune([74, 77, 81], 0.07, 0.3),
  found: tune([69, 74, 78, 81, 86], 0.08, 0.5),
  open: [thud(31, 3, 0.7, 0.6), ...[0, 0.1, 0.2, 0.3, 0.4].map((at) => noise(0.09, 0.18, { at }))],
  locked: [thud(45, 0, 0.08, 0.4), { ...thud(43, 0, 0.12, 0.4), at: 0.1 }],
  roar: [{ ...thud(38, -9, 1.1, 0.8), decay: 1 }, noise(0.9, 0.2, { attack: 0.2 })],
  kindle: [noise(0.9, 0.2, { attack: 0.25 }), ...tune([62, 66, 69, 74, 78, 81, 86], 0.12, 0.9)],
  lost: tune([69, 65, 62, 61, 50], 0.22, 0.9),
  click: [{ pitch: 74, length: 0.05, volume: 0.2 }],
};

/** Each bar is a chord, as a root and its third, with a tune of four notes. A 0 is a rest. */
function piece(beat, drums, bars) {
  const notes = bars.flatMap(([root, third, ...melody], bar) => {
    const from = bar * 4 * beat;
    const pad = [0, 7, 12 + third].map((step) => ({
      play: strings,
      pitch: root + step,
      at: from,
      length: beat * 5,
      attack: beat,
      decay: 1,
      volume: 0.1,
    }));
    const beats = melody.flatMap((pitch, i) => {
      const at = from + i * beat;
      const echoes = pitch
        ? [0.18, 0.06].map((volume, echo) => ({
            play: pluck,
            pitch,
            at: at + echo * beat * 0.75,
            length: 1.2,
            volume,
          }))
        : [];
      const rhythm = [
        { ...thud(root, 0, beat / 2, 0.3), at },
        { ...thud(root + 12, 0, beat / 2, 0.18), at: at + beat / 2 },
        noise(i % 2 ? 0.14 : 0.03, 0.12, { at }),
      ];
      return drums ? [...echoes, ...rhythm] : echoes;
    });
    return [...pad, ...beats];
  });
  return record(notes, { rate: 8000, seconds: bars.length * 4 * beat });
}

export const soundFiles = () => ({
  ...Object.fromEntries(
    Object.entries(EFFECTS).map(([name, notes]) => [`${name}.wav`, record(notes, { rate: 16_000 })]),
  ),
  'halls.wav': piece(0.7, false, [
    [50, 3, 69, 0, 74, 77],
    [46, 4, 74, 0, 0, 70],
    [43, 3, 67, 70, 74, 0],
    [45, 4, 73, 0, 69, 0],
    [46, 4, 77, 0, 74, 70],
    [45, 4, 76, 73, 0, 0],
  ]),
  'battle.wav': piece(0.36, true, [
    [38, 3, 74, 74, 77, 74],
    [38, 3, 81, 0, 79, 77],
    [34, 4, 77, 77, 74, 70],
    [33, 4, 73, 76, 81, 0],
    [43, 3, 79, 82, 79, 74],
    [33, 4, 76, 73, 69, 73],
  ]),
});
