import { type LocalWorld, defineGame } from 'tandem-engine';
import { cameraControls, meshes } from 'tandem-engine/3d';
import { physics3D } from 'tandem-engine/3d/physics';
import { navigation } from 'tandem-engine/navigation';
import { particles } from 'tandem-engine/particles';
import { ui } from 'tandem-engine/ui';
import { assets } from './assets';
import { aimCamera, fadePillars, letCameraThrough, spawnCamera } from './camera';
import { fight, steerGuards, steerHeroes } from './fighting';
import { showEnding, showHud, spawnHud } from './hud';
import { animate, dressing, setUpLooks, throwSparks } from './looks';
import { buildLevel, judge, restart, seatPlayers, workGate } from './quest';
import { playSounds } from './sounds';
import { Heading, Quest, Restart, actions } from './state';

export default defineGame({
  players: { min: 1, max: 2, values: [Heading], commands: [Restart] },
  actions,
  assets,
  capacity: 256,
  plugins: [meshes(), physics3D({ gravity: { y: -20 } }), navigation()],
  setup: buildLevel,
  systems: [
    restart,
    seatPlayers,
    steerHeroes,
    workGate,
    { run: steerGuards, stage: 'navigation' },
    { run: fight, stage: 'late' },
    { run: judge, stage: 'late' },
  ],
  local: {
    plugins: [cameraControls(), ui(), particles()],
    setup(world) {
      setUpLooks(world);
      spawnCamera(world);
      spawnHud(world);
    },
    hooks: [...dressing, letCameraThrough],
    systems: [
      aimCamera,
      fadePillars,
      animate,
      throwSparks,
      playSounds,
      { run: showHud, atStart: true },
      showEnding,
    ],
  },
  view: (world: LocalWorld) => ({ outcome: world.resource(Quest).outcome, players: world.players.length }),
});
