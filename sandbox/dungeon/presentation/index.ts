// What is seen and heard of the rules' state.
import type { LocalSystem, World } from 'tandem-engine';
import { followHeroes, spawnCameras } from './camera';
import { drawChart } from './chart';
import { showDeeds } from './deeds';
import { animateFigures } from './figures';
import { flicker, spawnDarkness } from './lights';
import { dressThings } from './looks';
import { chooseMusic } from './music';

export function setUpPresentation(world: World): void {
  spawnCameras(world);
  spawnDarkness(world);
}

export const presentation: LocalSystem[] = [
  ...[dressThings, animateFigures, flicker, followHeroes, drawChart].map((run) => ({ run, atStart: true })),
  showDeeds,
  chooseMusic,
];
