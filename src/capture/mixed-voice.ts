import { type Order, SMOOTHING, playable } from '../app/audio/voice';
import type { SoundSettings } from '../frame/media';
import { placeInLoop } from '../frame/playhead';
import { SAMPLE_RATE, type Samples } from './packet';

/** The share of the way to a new level that each sample covers. */
const EASING = 1 - Math.exp(-1 / (SMOOTHING * SAMPLE_RATE));
const FADE_SAMPLES = SMOOTHING * 5 * SAMPLE_RATE;

export type Clip = Pick<AudioBuffer, 'sampleRate' | 'numberOfChannels' | 'getChannelData'>;

/** One sound that is playing, as Web Audio would play it. */
export class MixedVoice {
  /** Samples until it is gone. */
  life = Infinity;
  private readonly left: Float32Array;
  private readonly right: Float32Array;
  /** Left to left, right to left, left to right, right to right; and the clip's samples for each of ours. */
  private readonly levels: Float64Array;
  private wanted: number[];
  /** In the clip's samples. */
  private position: number;
  private readonly loop: readonly [start: number, end: number] | undefined;

  constructor(
    readonly clip: Clip,
    public order: Order,
    seconds = 0,
  ) {
    this.left = clip.getChannelData(0);
    this.right = clip.getChannelData(clip.numberOfChannels > 1 ? 1 : 0);
    this.levels = Float64Array.from((this.wanted = this.levelsFor(order)));
    const { length } = this.left;
    const [start = 0, end = length] = order.points?.map((time) => time * clip.sampleRate) ?? [];
    // A decoder may give a few samples fewer than the file says.
    if (!order.once) this.loop = [start < length ? start : 0, Math.min(end, length)];
    this.position = placeInLoop(seconds * clip.sampleRate, this.loop);
  }

  /** Into its file. */
  get seconds(): number {
    return this.position / this.clip.sampleRate;
  }

  get isHeard(): boolean {
    return this.life === Infinity && this.order.volume > 0;
  }

  glide(order: Order): void {
    this.wanted = this.levelsFor((this.order = order));
  }

  stop(): void {
    this.wanted.fill(0, 0, 4);
    this.life = FADE_SAMPLES;
  }

  addTo([outLeft, outRight]: Samples, from: number, to: number): void {
    const { left, right, levels, wanted, loop } = this;
    const { length } = left;
    const end = loop?.[1] ?? length;
    const gliding = wanted.some((level, k) => Math.abs(level - levels[k]) > 1e-6);
    if (!gliding) levels.set(wanted);
    let { position } = this;
    for (let i = from; i < to && position < length; i++) {
      if (gliding) for (let k = 0; k < levels.length; k++) levels[k] += (wanted[k] - levels[k]) * EASING;
      const index = Math.floor(position);
      const next = index + 1 < end ? index + 1 : loop ? Math.floor(loop[0]) : index;
      const a = left[index] + (left[next] - left[index]) * (position - index);
      const b = right[index] + (right[next] - right[index]) * (position - index);
      outLeft[i] += a * levels[0] + b * levels[1];
      outRight[i] += a * levels[2] + b * levels[3];
      position += levels[4];
      if (position >= end) position = placeInLoop(position, loop);
    }
    this.position = position;
    this.life = position < length ? this.life - (to - from) : 0;
  }

  /** The equal-power law of a StereoPannerNode. */
  private levelsFor(settings: SoundSettings): number[] {
    const { volume, pitch, pan } = playable(settings);
    const mono = this.clip.numberOfChannels === 1;
    const angle = ((mono ? (pan + 1) / 2 : pan > 0 ? pan : pan + 1) * Math.PI) / 2;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const matrix = mono ? [cos, 0, 0, sin] : pan > 0 ? [cos, 0, sin, 1] : [1, cos, 0, sin];
    return [...matrix.map((level) => level * volume), (pitch * this.clip.sampleRate) / SAMPLE_RATE];
  }
}
