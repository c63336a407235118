import { data, resource, review } from 'tandem-engine';
import type { PongView } from '../actions';
import { Match, MatchWon } from '../rules/state';
import { isInLiveMatch } from '../viewer';

const SPEED = 0.4;
/** Of a longer rally, only the end is shown. */
const MAX_SECONDS = 8;

/** The present or the last rally, for its video. The rules' `servedAt` begins again after a pause. */
export const Rally = resource(
  'Rally',
  { from: 0, pauses: data<[from: number, to: number][]>([]), servedAt: 0, wasPaused: false },
  { side: 'local' },
);

export function followRally(world: PongView): void {
  const { screen, servedAt } = world.resource(Match);
  const rally = world.resource(Rally);
  const { tick } = world.shared;
  const isPaused = screen === 'paused';
  if (isPaused && !rally.wasPaused) rally.pauses.push([tick, tick]);
  if (isPaused) rally.pauses.at(-1)![1] = Math.max(tick + 1, rally.pauses.at(-1)![1]);
  else if (servedAt !== rally.servedAt && !rally.wasPaused)
    Object.assign(rally, { from: servedAt, pauses: [] });
  Object.assign(rally, { servedAt, wasPaused: isPaused });
}

/** After match point, the page shows the ticks since the serve again, slowly. Online, nobody can go back. */
export function showLastRally(world: PongView): void {
  if (!world.events(MatchWon).length || isInLiveMatch(world)) return;
  const { servedAt, wonAt } = world.resource(Match);
  const from = Math.max(servedAt, wonAt - MAX_SECONDS * world.tickRate);
  review(world, { from, to: wonAt - 1, speed: SPEED, skip: 'skip' });
}
