import { PlayerBindings, Volumes, collisions, defineGame } from 'tandem-engine';
import { audio } from 'tandem-engine/audio';
import { Language, currentLanguage, languages } from 'tandem-engine/language';
import { tilemaps } from 'tandem-engine/ldtk';
import { lighting } from 'tandem-engine/light';
import { motion } from 'tandem-engine/motion';
import { particles } from 'tandem-engine/particles';
import { paths } from 'tandem-engine/paths';
import { sheets } from 'tandem-engine/sheets';
import { saveSlots } from 'tandem-engine/slots';
import { storage } from 'tandem-engine/storage';
import { ui } from 'tandem-engine/ui';
import { type View, actions, localActions } from './actions';
import { assets } from './assets';
import en from './lang/en.json';
import pl from './lang/pl.json';
import { menus, setUpMenus } from './menus';
import { Screen } from './menus/state';
import { presentation, setUpPresentation } from './presentation';
import { players, rules } from './rules';
import { objects, resetKeep } from './rules/keep';
import { Quest } from './rules/state';
import { conditions } from './rules/story';

export default defineGame({
  // The rules are the same at one screen, on the server and at each end of an online game.
  actions,
  players,
  assets,
  capacity: 1024,
  saves: { name: 'emberkeep' },
  plugins: [collisions({ layers: ['hero'] }), tilemaps({ objects }), paths(), motion({ conditions })],
  setup: (world) => resetKeep(world, 'title'),
  systems: rules,

  // All that is seen and heard is local, so each player has their own camera, language and keys.
  local: {
    actions: localActions,
    capacity: 2048,
    plugins: [
      sheets(),
      lighting(),
      particles(),
      audio(),
      ui(),
      languages({ messages: { en, pl } }),
      saveSlots({ name: 'tandem-dungeon', thumbnail: { width: 160, height: 100 } }),
      storage({ name: 'tandem-dungeon', keep: [Volumes, Language, PlayerBindings] }),
    ],
    setup(world) {
      setUpPresentation(world);
      setUpMenus(world);
    },
    systems: [...menus, ...presentation],
  },
  layers: { world: {}, decals: {}, actors: { sort: 'y' }, glow: {}, chart: {} },

  view(world: View) {
    const { phase, line, bag, visited } = world.resource(Quest);
    return { phase, line, bag, visited, page: world.resource(Screen).page, language: currentLanguage(world) };
  },
});
