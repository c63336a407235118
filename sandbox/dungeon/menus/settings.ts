import { Volumes, type World, childOf } from 'tandem-engine';
import { Translated, currentLanguage, setLanguage, translate } from 'tandem-engine/language';
import { ForPlayer, Grid, Rebind, RebindWords, Row, Slider, Box, boundTo } from 'tandem-engine/ui';
import type { Action } from '../actions';
import type { Page } from './page';
import { Screen } from './state';
import { button, dialog, isLow } from './widgets';

export const settings: Page = {
  keepsFocus: true,
  build(world) {
    const menu = dialog(world, 'settings');
    button(world, menu, 'language');
    for (const group of ['music', 'effects'] as const)
      world.spawn(
        childOf(menu),
        Slider({ id: group, step: 0.1 }),
        Translated({ key: `volumes.${group}` }),
        boundTo(Volumes, group),
      );
    button(world, menu, 'controls');
    button(world, menu, 'back');
    return menu;
  },
  choose(world, id) {
    if (id === 'language') setLanguage(world, currentLanguage(world) === 'en' ? 'pl' : 'en');
  },
};

const KEYS: [id: string, action: Action, direction?: 'negative'][] = [
  ['up', 'moveY'],
  ['down', 'moveY', 'negative'],
  ['left', 'moveX', 'negative'],
  ['right', 'moveX'],
  ['attack', 'attack'],
  ['dash', 'dash'],
  ['drink', 'drink'],
];
const NAMED_KEYS = ['Space', 'ShiftLeft', 'ShiftRight', 'ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight'];

export const keyNames = (world: World): Record<string, string> =>
  Object.fromEntries(NAMED_KEYS.map((key) => [key, translate(world, `keys.${key}`)]));

export const controls: Page = {
  keepsFocus: true,
  dependsOn: (world) => world.resource(Screen).seat,
  build(world) {
    const { seat } = world.resource(Screen);
    const menu = dialog(world, 'controls', isLow(world) ? 600 : 340);
    if (world.localPlayers.length > 1)
      world.set(button(world, menu, 'seat'), Translated, { args: { number: seat + 1 } });
    const list = world.spawn(
      childOf(menu),
      Grid({ columns: isLow(world) ? 2 : 1, gap: 6 }),
      ForPlayer({ index: seat }),
    );
    const words = RebindWords({
      prompt: translate(world, 'keys.prompt'),
      unbound: translate(world, 'keys.unbound'),
      names: keyNames(world),
    });
    for (const [id, action, direction = 'positive' as const] of KEYS)
      world.spawn(
        childOf(list),
        Rebind({ id, action, direction }),
        words,
        Translated({ key: `actions.${id}` }),
      );
    const foot = world.spawn(childOf(menu), Row);
    for (const id of ['reset', 'back']) world.add(button(world, foot, id), Box({ grow: 1 }));
    return menu;
  },
  choose(world, id) {
    const screen = world.resource(Screen);
    if (id === 'seat') screen.seat = 1 - screen.seat;
    if (id === 'reset')
      for (const [, action] of KEYS) world.localPlayers[screen.seat].input.rebind(action, null);
  },
};
