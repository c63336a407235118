// The whole game of pong, with nothing to see or hear.
import type { System, World } from 'tandem-engine';
import { reportWallHits, returnBall, serveBall } from './ball';
import { judgeShots, steerComputers } from './computer';
import { spawnCourt } from './court';
import { scorePoints, showTitle } from './match';
import { movePaddles, steerPlayers } from './paddles';
import { onScreen } from './state';

export function setUpRules(world: World): void {
  spawnCourt(world);
  showTitle(world);
}

export const rules: System[] = [
  { run: steerPlayers, when: onScreen('playing') },
  judgeShots,
  steerComputers,
  movePaddles,
  // These run once the ball has moved.
  { run: returnBall, stage: 'late' },
  { run: reportWallHits, stage: 'late' },
  { run: scorePoints, stage: 'late' },
  { run: serveBall, stage: 'late', when: onScreen('title', 'playing') },
];
