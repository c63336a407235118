import { SMOOTHING, playable } from '../app/audio/audio-output';
import type { LoopState, SoundEvent, SoundSettings } from '../frame/media';
import { SAMPLE_RATE, type Samples } from './packet';

/** The share of the way to a new level that each sample covers. */
const EASING = 1 - Math.exp(-1 / (SMOOTHING * SAMPLE_RATE));
const FADE_SAMPLES = SMOOTHING * 5 * SAMPLE_RATE;

export type Clip = Pick<AudioBuffer, 'sampleRate' | 'numberOfChannels' | 'getChannelData'>;

/** One sound that is playing, as Web Audio would play it. */
class Voice {
  /** Samples until it is gone. */
  life = Infinity;
  private readonly left: Float32Array;
  private readonly right: Float32Array;
  /** Left to left, right to left, left to right, right to right; and the clip's samples for each of ours. */
  private readonly levels: Float64Array;
  private wanted: number[];
  /** In the clip's samples. */
  private position: number;

  constructor(
    readonly clip: Clip,
    settings: SoundSettings,
    private readonly loops: boolean,
    seconds = 0,
  ) {
    this.left = clip.getChannelData(0);
    this.right = clip.getChannelData(clip.numberOfChannels > 1 ? 1 : 0);
    this.levels = Float64Array.from((this.wanted = this.levelsFor(settings)));
    this.position = (seconds * clip.sampleRate) % this.left.length;
  }

  glide(settings: SoundSettings): void {
    this.wanted = this.levelsFor(settings);
  }

  stop(): void {
    this.wanted.fill(0, 0, 4);
    this.life = FADE_SAMPLES;
  }

  addTo([outLeft, outRight]: Samples, from: number, to: number): void {
    const { left, right, levels, wanted, loops } = this;
    const { length } = left;
    const gliding = wanted.some((level, k) => Math.abs(level - levels[k]) > 1e-6);
    if (!gliding) levels.set(wanted);
    let { position } = this;
    for (let i = from; i < to && position < length; i++) {
      if (gliding) for (let k = 0; k < levels.length; k++) levels[k] += (wanted[k] - levels[k]) * EASING;
      const index = Math.floor(position);
      const next = index + 1 < length ? index + 1 : loops ? 0 : index;
      const a = left[index] + (left[next] - left[index]) * (position - index);
      const b = right[index] + (right[next] - right[index]) * (position - index);
      outLeft[i] += a * levels[0] + b * levels[1];
      outRight[i] += a * levels[2] + b * levels[3];
      position += levels[4];
      if (loops && position >= length) position %= length;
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

/**
 * Mixes a game's sound on the video's clock, so it needs no audio device and is never late. Orders come in
 * the order of their times, which are the video's seconds.
 */
export class Mixer {
  /** Samples mixed so far. */
  position = 0;
  private readonly cues: { readonly sample: number; apply(): void }[] = [];
  private readonly voices = new Set<Voice>();
  /** Oldest first. */
  private readonly effects = new Set<Voice>();
  private readonly loops = new Map<number, Voice>();
  private lastLoops = '[]';
  private held = false;

  constructor(
    private readonly clips: { get(media: number): Clip | undefined },
    private readonly maxVoices: number,
  ) {}

  play(time: number, sounds: readonly SoundEvent[]): void {
    for (const sound of sounds.slice(-this.maxVoices)) {
      // The game may have released it by the time that it is mixed.
      const clip = this.clips.get(sound.media);
      if (clip) this.cue(time, () => this.startEffect(new Voice(clip, sound, false)));
    }
  }

  /** `secondsInto` says how far a loop has got that is new here. */
  reconcile(time: number, loops: readonly LoopState[], secondsInto?: (key: number) => number): void {
    const wanted = loops.flatMap((loop) => {
      const clip = this.clips.get(loop.media);
      const settings = loop.paused ? { ...loop, volume: 0, pitch: 0 } : loop;
      return clip ? { key: loop.key, clip, settings, seconds: secondsInto?.(loop.key) } : [];
    });
    const summary = JSON.stringify(wanted.map(({ settings }) => settings));
    if (summary === this.lastLoops) return;
    this.lastLoops = summary;
    this.cue(time, () => {
      for (const [key, voice] of this.loops) {
        if (wanted.some((loop) => loop.key === key && loop.clip === voice.clip)) continue;
        this.loops.delete(key);
        voice.stop();
      }
      for (const { key, clip, settings, seconds } of wanted) {
        if (this.loops.has(key)) this.loops.get(key)!.glide(settings);
        else this.voices.add(this.loops.set(key, new Voice(clip, settings, true, seconds)).get(key)!);
      }
    });
  }

  /** Silences everything where it is, as the page does while the game is paused. */
  hold(time: number, held: boolean): void {
    this.cue(time, () => (this.held = held));
  }

  mix(length: number): Samples {
    const { cues, voices } = this;
    const samples: Samples = [new Float32Array(length), new Float32Array(length)];
    for (let from = 0; from < length;) {
      while (cues.length && cues[0].sample <= this.position + from) cues.shift()!.apply();
      const to = Math.min(length, (cues[0]?.sample ?? Infinity) - this.position);
      for (const voice of this.held ? [] : voices) {
        voice.addTo(samples, from, to);
        if (voice.life <= 0) for (const set of [voices, this.effects]) set.delete(voice);
      }
      from = to;
    }
    for (const channel of samples)
      for (let i = 0; i < length; i++) channel[i] = Math.max(-1, Math.min(1, channel[i]));
    this.position += length;
    return samples;
  }

  private cue(time: number, apply: () => void): void {
    this.cues.push({ sample: Math.round(time * SAMPLE_RATE), apply });
  }

  private startEffect(voice: Voice): void {
    if (this.held) return;
    this.voices.add(voice);
    if (this.effects.add(voice).size <= this.maxVoices) return;
    const [oldest] = this.effects;
    this.effects.delete(oldest);
    oldest.stop();
  }
}
