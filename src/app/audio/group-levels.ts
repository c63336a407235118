// What a game's mix asks of one group. The page and a video's mixer both follow this.
import type { Glide, GroupMix } from '../../frame/media';
import { SMOOTHING } from './voice';

/** The quality of a Butterworth filter, which does not ring. */
export const FILTER_Q = Math.SQRT1_2;

/**
 * The filter's cutoff in cents below the highest frequency, so that it glides evenly to the ear; the volume that the
 * game has set; and the one that ducking asks for.
 */
export type GroupLevels = readonly [cents: Glide, volume: Glide, ducked: Glide];

/** `heard` has the groups that are sounding. */
export function levelsOf(
  mix: GroupMix | undefined,
  group: string,
  heard: ReadonlySet<string>,
  sampleRate: number,
): GroupLevels {
  const { cutoff: [hertz, seconds] = [Infinity, 0], volume = [1, 0] as const } = mix?.groups[group] ?? {};
  const rules = mix?.ducking.filter((rule) => rule.group === group) ?? [];
  const [deepest] = rules.filter(({ under }) => heard.has(under)).sort((a, b) => a.volume - b.volume);
  return [
    [1200 * Math.log2(Math.min(1, hertz / (sampleRate / 2))), seconds],
    volume,
    deepest ? [deepest.volume, deepest.attack] : [1, Math.max(0, ...rules.map(({ release }) => release))],
  ];
}

/** Of an exponential approach that is 98% done after these seconds. */
export function timeConstant(seconds: number): number {
  return Math.max(seconds / 4, SMOOTHING);
}
