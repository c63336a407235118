import type { GroupMix, LoopState, SoundEvent } from '../frame/media';
import { needsNewVoice, startOf } from '../frame/playhead';
import { type Clip, MixedVoice } from './mixed-voice';
import { MixedGroups } from './mixed-groups';
import { SAMPLE_RATE, type Samples } from './packet';

/** Samples. Ducking notices this soon that a voice has ended. */
const GROUP_BLOCK = 256;

/** The decoded sounds, by media id. */
export interface Clips {
  get(media: number): Clip | undefined;
  /** Resolves when all that `get` has given can be read. */
  ready?(): Promise<void>;
}

/**
 * Mixes a game's sound on the video's clock, so it needs no audio device and is never late. Orders come in
 * the order of their times, which are the video's seconds.
 */
export class Mixer {
  /** Samples mixed so far. */
  position = 0;
  private readonly cues: { readonly sample: number; apply(): void }[] = [];
  private readonly voices = new Set<MixedVoice>();
  /** Oldest first. */
  private readonly effects = new Set<MixedVoice>();
  private readonly loops = new Map<number, { voice: MixedVoice; last: LoopState }>();
  private groups: MixedGroups | undefined;
  private lastMix: string | undefined;
  private lastLoops = '[]';
  private held = false;

  constructor(
    readonly clips: Clips,
    private readonly maxVoices: number,
  ) {}

  play(time: number, sounds: readonly SoundEvent[]): void {
    for (const sound of sounds.slice(-this.maxVoices)) {
      // The game may have released it by the time that it is mixed.
      const clip = this.clips.get(sound.media);
      if (clip) this.cue(time, () => this.startEffect(new MixedVoice(clip, { ...sound, once: true })));
    }
  }

  /** `secondsInto` says how far a loop has got that is new here. */
  reconcile(time: number, loops: readonly LoopState[], secondsInto?: (key: number) => number): void {
    const wanted = loops.flatMap((loop) => {
      const clip = this.clips.get(loop.media);
      const seconds = loop.time === undefined ? secondsInto?.(loop.key) : startOf(loop);
      return clip ? { loop, clip, seconds } : [];
    });
    const summary = JSON.stringify(wanted.map(({ loop }) => loop));
    if (summary === this.lastLoops) return;
    this.lastLoops = summary;
    this.cue(time, () => {
      for (const [key, { voice, last }] of this.loops) {
        const now = wanted.find(({ loop }) => loop.key === key);
        if (now && !needsNewVoice(last, now.loop, voice.seconds)) continue;
        this.loops.delete(key);
        voice.stop();
      }
      for (const { loop, clip, seconds } of wanted) {
        const order = loop.paused ? { ...loop, volume: 0, pitch: 0 } : loop;
        let voice = this.loops.get(loop.key)?.voice;
        if (voice) voice.glide(order);
        else this.voices.add((voice = new MixedVoice(clip, order, seconds)));
        this.loops.set(loop.key, { voice, last: loop });
      }
    });
  }

  setMix(time: number, mix: GroupMix | undefined): void {
    const summary = JSON.stringify(mix);
    if (summary === this.lastMix) return;
    this.lastMix = summary;
    this.cue(time, () => ((this.groups ??= new MixedGroups()).mix = mix));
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
      const { groups, held } = this;
      const most = groups ? Math.min(length, from + GROUP_BLOCK) : length;
      const to = Math.min(most, (cues[0]?.sample ?? Infinity) - this.position);
      if (groups && !held) groups.addTo(samples, voices, from, to);
      for (const voice of held ? [] : voices) {
        if (!groups) voice.addTo(samples, from, to);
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

  private startEffect(voice: MixedVoice): void {
    if (this.held) return;
    this.voices.add(voice);
    if (this.effects.add(voice).size <= this.maxVoices) return;
    const [oldest] = this.effects;
    this.effects.delete(oldest);
    oldest.stop();
  }
}
