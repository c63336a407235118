import { resource, review } from 'tandem-engine';
import type { PongWorld } from '../actions';
import { Match, MatchWon, Serving } from '../rules/state';

const SPEED = 0.4;
/** Of a longer rally, only the end is shown. */
const MAX_SECONDS = 8;

/** Ticks: when the present rally began, and the bounds of the one that won the last match. */
export const Rally = resource('Rally', { began: 0, from: 0, to: 0 });

/** After match point, the page shows the ticks since the serve again, slowly. */
export function showLastRally(world: PongWorld): void {
  const rally = world.resource(Rally);
  if (world.events(MatchWon).length) {
    Object.assign(rally, { from: rally.began, to: world.tick });
    const from = Math.max(rally.began, world.tick - MAX_SECONDS * world.tickRate);
    review(world, { from, to: world.tick - 1, speed: SPEED, skip: 'skip' });
  }
  // Nobody wants to see a pause again.
  if (world.query(Serving).length || world.resource(Match).screen !== 'playing') rally.began = world.tick;
}
