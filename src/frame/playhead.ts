// Where a sound has got to. The game, the page and a video's mixer all go by these rules.
import type { LoopPoints, LoopState } from './media';

/** Seconds by which the game's count and what is heard may differ. A frame brings several ticks, and comes a little late. */
export const SOUND_SLACK = 0.25;

/** The place in a file after playing for so long from its start. */
export function placeInLoop(time: number, points: LoopPoints | undefined): number {
  if (!points || time < points[1]) return time;
  return points[0] + ((time - points[0]) % (points[1] - points[0]));
}

/** Where a new voice begins. A sound that has only just started must not lose its attack. */
export function startOf({ time = 0 }: Pick<LoopState, 'time'>): number {
  return time < SOUND_SLACK ? 0 : time;
}

/**
 * Whether a voice that is `heard` seconds into its sound cannot go on, as after a restore. Only a jump in the game's
 * count is followed: music must not stutter because a slow game falls behind it.
 */
export function needsNewVoice(last: LoopState, now: LoopState, heard: number): boolean {
  if (last.media !== now.media || last.once !== now.once) return true;
  if (now.time === undefined) return false;
  const points = now.once ? undefined : now.points;
  const slack = SOUND_SLACK * Math.max(1, now.pitch);
  /** How far it is forwards from one place to another, if need be round the loop. */
  const ahead = (from: number, to: number): number =>
    to >= from ? to - from : points && to >= points[0] ? to - from + points[1] - points[0] : Infinity;
  if (ahead(last.time!, now.time) <= slack) return false;
  const place = placeInLoop(heard, points);
  // A short effect that the game starts again is near its old place, and must be heard again all the same.
  return (
    (!points && now.time < last.time!) || Math.min(ahead(place, now.time), ahead(now.time, place)) > slack
  );
}
