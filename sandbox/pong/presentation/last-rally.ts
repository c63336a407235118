import { review } from 'tandem-engine';
import type { PongView } from '../actions';
import { Match, MatchWon } from '../rules/state';
import { isOnline } from '../viewer';

const SPEED = 0.4;
/** Of a longer rally, only the end is shown. */
const MAX_SECONDS = 8;

/** After match point, the page shows the ticks since the serve again, slowly. Online, nobody can go back. */
export function showLastRally(world: PongView): void {
  if (!world.events(MatchWon).length || isOnline(world)) return;
  const { servedAt, wonAt } = world.resource(Match);
  const from = Math.max(servedAt, wonAt - MAX_SECONDS * world.tickRate);
  review(world, { from, to: wonAt - 1, speed: SPEED, skip: 'skip' });
}
