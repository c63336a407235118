import { Volumes, collisions, defineGame } from 'tandem-engine';
import { meshes } from 'tandem-engine/3d';
import { actions } from './actions';
import { assets } from './assets';
import { menus } from './menus';
import { presentation, setUpPresentation } from './presentation';
import { Rally } from './presentation/last-rally';
import { rules, setUpRules } from './rules';
import { Match, Settings } from './rules/state';

export default defineGame({
  actions,
  assets,
  capacity: 2048,
  // For showing the last rally again without delay.
  history: true,
  plugins: [collisions(), meshes()],
  layers: { sky: {}, floor: {}, world: {} },
  stages: [{ name: 'present', after: 'late' }],
  setup(world) {
    setUpRules(world);
    setUpPresentation(world);
  },
  // Menus give orders to the rules. The presentation only watches, so the rules play the same without it.
  systems: [...rules, ...presentation, ...menus],
  view(world) {
    const { screen, score, winner, rally, longestRally } = world.resource(Match);
    const { players, level } = world.resource(Settings);
    const { from, to } = world.resource(Rally);
    return {
      lastRally: { from, to },
      screen,
      score,
      winner,
      rally,
      longestRally,
      players,
      level,
      muted: !world.resource(Volumes).master,
    };
  },
});
