import { FILTER_Q, type GroupLevels, levelsOf, timeConstant } from '../app/audio/group-levels';
import type { GroupMix } from '../frame/media';
import type { MixedVoice } from './mixed-voice';
import { SAMPLE_RATE, type Samples } from './packet';

/** One group's filter and volumes, as Web Audio would apply them. */
class Strip {
  private readonly levels: number[];
  /** For each channel, the filter's last two inputs and last two outputs. */
  private readonly past = [new Float64Array(4), new Float64Array(4)];

  constructor(levels: GroupLevels) {
    this.levels = levels.map(([to]) => to);
  }

  addTo(out: Samples, at: number, input: Samples, wanted: GroupLevels): void {
    const { levels, past } = this;
    const easings = wanted.map(([, seconds]) => 1 - Math.exp(-1 / (timeConstant(seconds) * SAMPLE_RATE)));
    // An approach never arrives, and an open filter must change nothing.
    if (Math.abs(wanted[0][0] - levels[0]) < 1) levels[0] = wanted[0][0];
    let [tunedTo, b0, a1, a2] = [NaN, 0, 0, 0];
    for (let i = 0; i < input[0].length; i++) {
      for (let k = 0; k < levels.length; k++) levels[k] += (wanted[k][0] - levels[k]) * easings[k];
      if (tunedTo !== levels[0]) {
        // The low-pass filter of the Web Audio specification.
        const angle = Math.PI * 2 ** ((tunedTo = levels[0]) / 1200);
        const alpha = Math.sin(angle) / (2 * FILTER_Q);
        b0 = (1 - Math.cos(angle)) / 2 / (1 + alpha);
        a1 = (-2 * Math.cos(angle)) / (1 + alpha);
        a2 = (1 - alpha) / (1 + alpha);
      }
      for (let channel = 0; channel < 2; channel++) {
        const old = past[channel];
        const x = input[channel][i];
        const y = tunedTo ? b0 * (x + 2 * old[0] + old[1]) - a1 * old[2] - a2 * old[3] : x;
        old[1] = old[0];
        old[0] = x;
        old[3] = old[2];
        old[2] = y;
        out[channel][at + i] += y * levels[1] * levels[2];
      }
    }
  }
}

/** Mixes voices group by group, each through its effects. */
export class MixedGroups {
  mix: GroupMix | undefined;
  private readonly strips = new Map<string, Strip>();

  addTo(out: Samples, voices: ReadonlySet<MixedVoice>, from: number, to: number): void {
    const heard = new Set([...voices].flatMap(({ isHeard, order }) => (isHeard ? order.group : [])));
    for (const group of new Set([...this.strips.keys(), ...[...voices].map(({ order }) => order.group)])) {
      const levels = levelsOf(this.mix, group, heard, SAMPLE_RATE);
      if (!this.strips.has(group)) this.strips.set(group, new Strip(levels));
      const dry: Samples = [new Float32Array(to - from), new Float32Array(to - from)];
      for (const voice of voices) if (voice.order.group === group) voice.addTo(dry, 0, to - from);
      this.strips.get(group)!.addTo(out, from, dry, levels);
    }
  }
}
