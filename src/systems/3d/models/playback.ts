import type { ModelData } from '../../../assets/models/model-data';
import { unknownName } from '../../../errors';
import { clamp } from '../../../math/scalar';
import type { RiggedClip } from './rig';

/** Seconds. Steps of 1/60 do not add up exactly, and must not make an end or a fade a tick late. */
export const SLACK = 1e-6;

/** What a playback needs only if it has weights, or fades out by itself. */
export interface Mix {
  /** One for each clip of a blend. Null for clips that share a clock at full weight. */
  weights: number[] | null;
  /** Seconds played, for the clips of a blend that are not in step with the others. */
  clock: number;
  /** The `weight` option. */
  strength: number;
  /** Seconds, or -1 to hold the last pose. */
  fadeOut: number;
  /** Falls from 1 to 0 during that, and is -1 once its nodes have been let go. */
  left: number;
}

/** What one call of `playAnimation` started. */
export interface Playback {
  clips: string[];
  /** Seconds into its cycle. */
  time: number;
  speed: number;
  loop: boolean;
  /** How far it has faded in. */
  weight: number;
  mix?: Mix;
}

/** The newest playback of a layer, over the older ones that go on until it has faded in. */
export interface LayerState extends Playback {
  /** Empty for the base layer. */
  name: string;
  ended: boolean;
  fade: number;
  fading: Playback[];
  askedAt: number;
}

export function clipOf({ animations }: ModelData, name: string): RiggedClip {
  const clip = animations.get(name);
  if (clip) return clip;
  throw unknownName('animation', name, animations.keys());
}

export function isInStep({ duration, sync = true }: RiggedClip): boolean {
  return sync && duration > 0;
}

/** The seconds that one cycle takes: for a blend, the weighted mean of the clips in step, and otherwise the longest. */
export function cycleOf(model: ModelData, { clips, mix }: Pick<Playback, 'clips' | 'mix'>): number {
  let longest = 0;
  let sum = 0;
  let total = 0;
  for (let i = 0; i < clips.length; i++) {
    const clip = clipOf(model, clips[i]);
    longest = Math.max(longest, clip.duration);
    if (!mix?.weights || !isInStep(clip)) continue;
    sum += clip.duration * mix.weights[i];
    total += mix.weights[i];
  }
  return total ? sum / total : longest;
}

export function keepWithin(time: number, duration: number, loop: boolean): number {
  if (!loop || !duration) return clamp(time, 0, duration);
  return time - Math.floor(time / duration) * duration;
}

/** How much of a playback shows over the layers beneath, its fading in aside. */
export function strengthOf({ mix }: Playback): number {
  return mix ? mix.strength * Math.max(mix.left, 0) : 1;
}

/** Tells where each clip of a playback stands. */
export class ClipCursor {
  clip: RiggedClip = { duration: 0, tracks: [] };
  weight = 0.5;
  /** Seconds into the clip, how many of them the playback's last step covered, and after how many it repeats. */
  time = 0.5;
  step = 0.5;
  period = 0.5;
  /** Of the playback, in seconds: its cycle, and its last step. */
  cycle = 0.5;
  playbackStep = 0.5;

  /** Set `cycle` first. */
  seek(model: ModelData, { clips, time, loop, mix }: Playback, index: number): this {
    const clip = (this.clip = clipOf(model, clips[index]));
    const { cycle, playbackStep } = this;
    this.weight = mix?.weights ? mix.weights[index] : 1;
    this.period = mix?.weights ? clip.duration : cycle;
    if (!mix?.weights) {
      this.time = time;
      this.step = playbackStep;
    } else if (isInStep(clip)) {
      this.time = keepWithin(time / cycle + (loop ? (clip.phase ?? 0) : 0), 1, loop) * clip.duration;
      this.step = (playbackStep / cycle) * clip.duration;
    } else {
      this.time = keepWithin(mix.clock, clip.duration, loop);
      this.step = loop ? playbackStep : this.time - clamp(mix.clock - playbackStep, 0, clip.duration);
    }
    return this;
  }
}
