// The whole game of pong, with nothing to see or hear.
import type { PlayerOptions, System, World } from 'tandem-engine';
import { reportWallHits, returnBall, serveBall } from './ball';
import { judgeShots, steerComputers } from './computer';
import { spawnCourt } from './court';
import { scorePoints, showTitle } from './match';
import { movePaddles, steerPlayers } from './paddles';
import { keepDuel, obeyCouch } from './requests';
import { Aim, Pause, Quit, Rematch, Resume, Start, Viewpoint, onScreen } from './state';

export const players: PlayerOptions = {
  min: 2,
  max: 2,
  values: [Aim, Viewpoint],
  commands: [Start, Pause, Resume, Quit, Rematch],
};

export function setUpRules(world: World): void {
  spawnCourt(world);
  showTitle(world);
}

export const rules: System[] = [
  keepDuel,
  obeyCouch,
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
