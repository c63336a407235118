import { type LocalWorld, defineGame } from 'tandem-engine';
import { motion } from 'tandem-engine/motion';
import { particles } from 'tandem-engine/particles';
import { physics } from 'tandem-engine/physics';
import { ui } from 'tandem-engine/ui';
import { dressing, setUpLooks, showCars, throwSparks } from './looks';
import { bump, drive, fallOff, seatPlayers, spawnCrates } from './rules';

export default defineGame({
  players: { min: 1, max: 16 },
  actions: {
    x: { negative: ['ArrowLeft', 'KeyA'], positive: ['ArrowRight', 'KeyD'], gamepad: 'LeftX' },
    y: { negative: ['ArrowDown', 'KeyS'], positive: ['ArrowUp', 'KeyW'], gamepad: 'LeftY' },
    dash: ['Space', 'PadA'],
  },
  capacity: 512,
  plugins: [physics({ gravity: { y: 0 } })],
  setup: spawnCrates,
  systems: [seatPlayers, drive, { run: bump, stage: 'late' }, { run: fallOff, stage: 'late' }],
  local: {
    plugins: [ui(), particles(), motion()],
    setup: setUpLooks,
    hooks: dressing,
    systems: [{ run: showCars, atStart: true }, throwSparks],
  },
  view: (world: LocalWorld) => ({ seat: world.localPlayers[0].player?.index, players: world.players.length }),
});
