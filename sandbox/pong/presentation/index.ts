// All that is seen and heard of a match. It reads the rules' state and events, and changes neither.
import type { System, World } from 'tandem-engine';
import { dressActors, flashPaddles, showServe } from './actors';
import { aimCamera, shakeCamera, spawnCamera } from './camera';
import { celebrate, fadeParticles, throwSparks } from './particles';
import { showScores, spawnScoreboard } from './scoreboard';
import { driftStars, paintCourt, spawnSky } from './scenery';
import { playMusic, playSounds, spawnMusic } from './sounds';
import { dragTrail, spawnTrail } from './trail';

export function setUpPresentation(world: World): void {
  spawnCamera(world);
  spawnSky(world);
  paintCourt(world);
  spawnScoreboard(world);
  spawnTrail(world);
  dressActors(world);
  spawnMusic(world);
}

export const presentation: System[] = [
  aimCamera,
  shakeCamera,
  driftStars,
  showScores,
  showServe,
  flashPaddles,
  dragTrail,
  throwSparks,
  celebrate,
  fadeParticles,
  playSounds,
  playMusic,
].map((run) => ({ run, stage: 'present', atStart: true }));
