import { Volumes, collisions, defineGame } from 'tandem-engine';
import { meshes } from 'tandem-engine/3d';
import { motion } from 'tandem-engine/motion';
import { particles } from 'tandem-engine/particles';
import { storage } from 'tandem-engine/storage';
import { ui } from 'tandem-engine/ui';
import { type PongView, actions, localActions } from './actions';
import { assets } from './assets';
import { steerByPointer } from './controls';
import { menus, setUpMenus } from './menus';
import { Settings } from './menus/state';
import { presentation, setUpPresentation } from './presentation';
import { Rally } from './presentation/last-rally';
import { players, rules, setUpRules } from './rules';
import { Match } from './rules/state';
import { screenOf } from './viewer';

export default defineGame({
  // The rules are shared: they are the same on one couch, on the server and at each end of an online match.
  actions,
  players,
  assets,
  capacity: 64,
  plugins: [collisions()],
  setup: setUpRules,
  systems: rules,

  // All that is seen and heard is local. It reads the rules' state, and reaches them only as a player.
  local: {
    actions: localActions,
    capacity: 1024,
    plugins: [
      ui({ font: assets.orbitron }),
      motion(),
      particles(),
      meshes(),
      storage({ name: 'tandem-pong', keep: [Volumes] }),
    ],
    setup(world) {
      setUpPresentation(world);
      setUpMenus(world);
    },
    systems: [...menus, steerByPointer, ...presentation],
  },
  layers: { sky: {}, floor: {}, world: {} },
  // For showing the last rally again without delay.
  history: true,

  view(world: PongView) {
    const { score, winner, rally, longestRally, wonAt } = world.resource(Match);
    const { from, pauses } = world.resource(Rally);
    const screen = screenOf(world);
    return {
      lastRally: screen === 'over' ? { from, to: wonAt, pauses } : { from: 0, to: 0, pauses: [] },
      screen,
      score,
      winner: screen === 'over' ? winner : null,
      rally,
      longestRally,
      players: Math.max(world.players.length, 1),
      level: world.resource(Settings).level,
      muted: !world.resource(Volumes).master,
    };
  },
});
