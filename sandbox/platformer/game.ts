import { Bindings, Volumes, defineGame } from 'tandem-engine';
import { motion } from 'tandem-engine/motion';
import { particles } from 'tandem-engine/particles';
import { physics } from 'tandem-engine/physics';
import { currentScene, scenes } from 'tandem-engine/scenes';
import { sheets } from 'tandem-engine/sheets';
import { HighScores, storage } from 'tandem-engine/storage';
import { tilemaps } from 'tandem-engine/tiled';
import { mapBodies } from 'tandem-engine/tiled/physics';
import { ui } from 'tandem-engine/ui';
import { LEVELS, assets } from './assets';
import { actions } from './controls';
import { GRAVITY } from './hero';
import { keys } from './keys';
import { level } from './level';
import { clickOnUse, pause, setTheme, title } from './menus';
import { result } from './result';
import { fitScreen, spawnCameras } from './screen';
import { INK, Run, bestTime } from './state';

export default defineGame({
  capacity: 1024,
  history: true,
  assets,
  actions,
  plugins: [
    sheets(),
    tilemaps(),
    physics({ scale: 16, gravity: { y: -GRAVITY }, layers: ['hero', 'pickup', 'hazard'] }),
    mapBodies(),
    motion(),
    particles(),
    ui(),
    storage({ name: 'backtrack', keep: [HighScores, Volumes, Bindings] }),
    scenes({ title, level, pause, keys, result }, { fade: 0.25, color: INK.dark, loadingBar: INK.teal }),
  ],
  setup(world) {
    setTheme(world);
    spawnCameras(world);
  },
  systems: [clickOnUse, { run: fitScreen, before: 'followTargets', atStart: true }],
  view: (world) => ({
    scene: currentScene(world),
    ...world.resource(Run),
    best: LEVELS.map((_, index) => bestTime(world, index)),
  }),
});
