// All that is seen and heard of a match. It reads the rules' state and events, and changes neither.
import type { LocalSystem, World } from 'tandem-engine';
import { dressActors, flashPaddles, showServe } from './actors';
import { aimCamera, faceOwnEnd, shakeCamera, spawnCamera, swingCamera } from './camera';
import { followRally, showLastRally } from './last-rally';
import { showScores, spawnScoreboard } from './scoreboard';
import { driftStars, paintCourt, spawnSky } from './scenery';
import { playMusic, playSounds, spawnMusic } from './sounds';
import { celebrate, spawnSparklers, throwSparks } from './sparks';
import { buildTable, showTable } from './table';
import { dragTrail, spawnTrail } from './trail';

export function setUpPresentation(world: World): void {
  spawnCamera(world);
  spawnSky(world);
  paintCourt(world);
  spawnScoreboard(world);
  spawnTrail(world);
  spawnSparklers(world);
  dressActors(world);
  buildTable(world);
  spawnMusic(world);
}

export const presentation: LocalSystem[] = [
  swingCamera,
  faceOwnEnd,
  shakeCamera,
  aimCamera,
  showTable,
  driftStars,
  showScores,
  showServe,
  flashPaddles,
  dragTrail,
  throwSparks,
  celebrate,
  playSounds,
  playMusic,
  followRally,
  showLastRally,
].map((run) => ({ run, atStart: true }));
