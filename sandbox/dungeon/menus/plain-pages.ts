// The pages that are only words and buttons.
import { childOf } from 'tandem-engine';
import { listSlots } from 'tandem-engine/slots';
import { Anchor, Box, Column, Grid, Image, Label, Menu } from 'tandem-engine/ui';
import { Quest } from '../rules/state';
import { isInLiveMatch } from '../viewer';
import type { Page } from './page';
import { Screen } from './state';
import { GOLD, button, dialog, isLow, text } from './widgets';

export const title: Page = {
  dependsOn: (world) => listSlots(world).length > 0,
  build(world) {
    const menu = world.spawn(
      Menu({ dim: 0.2 }),
      Column({ align: 'center', gap: 12 }),
      Anchor({ at: 'center', margin: 12 }),
    );
    const { width } = world.input.viewport;
    world.spawn(
      childOf(menu),
      Image({ image: 'logo', text: 'Emberkeep' }),
      Box({ width: 122 * (width < 700 ? 3 : isLow(world) ? 4 : 5) }),
    );
    world.set(text(world, menu, 'tagline'), Label, { outline: 2 });
    world.spawn(childOf(menu), Box({ height: isLow(world) ? 40 : 110 }));
    const columns = width < 560 ? 1 : 2;
    const list = world.spawn(childOf(menu), Grid({ columns }));
    for (const id of ['onePlayer', 'twoPlayers', 'online', 'settings'])
      world.add(button(world, list, id, id === 'onePlayer'), Box({ width: 240 }));
    if (listSlots(world).length) button(world, world.spawn(childOf(menu), Box({ width: 240 })), 'load');
    return menu;
  },
};

export const pause: Page = {
  build(world) {
    const menu = dialog(world, isInLiveMatch(world) ? 'menu' : 'pause', 300);
    if (isInLiveMatch(world)) text(world, menu, 'online.goesOn', {}, true);
    button(world, menu, 'resume', true);
    for (const id of [...(isInLiveMatch(world) ? [] : ['save', 'load']), 'settings', 'quit'])
      button(world, menu, id);
    return menu;
  },
};

export const ending = (outcome: 'won' | 'lost'): Page => ({
  keepsFocus: true,
  dependsOn: (world) => world.players.length,
  build(world) {
    const { slain, seconds } = world.resource(Quest);
    const menu = dialog(world, outcome);
    text(world, menu, `ending.${outcome}`);
    text(world, menu, 'ending.tally', { slain, time: clock(seconds) }, true);
    if (isInLiveMatch(world) && world.players.length < 2) text(world, menu, 'online.left', {}, true);
    button(world, menu, 'again', true);
    if (outcome === 'lost' && !isInLiveMatch(world) && listSlots(world).length) button(world, menu, 'load');
    button(world, menu, 'quit');
    return menu;
  },
});

export const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${twoDigits(Math.floor(seconds % 60))}`;
export const twoDigits = (number: number): string => String(number).padStart(2, '0');

export const connection: Page = {
  dependsOn: ({ net }) => [net.status, net.room],
  build(world) {
    const { status, room } = world.net;
    const menu = dialog(world, 'online');
    text(world, menu, `online.${status}`);
    if (status === 'waiting') {
      world.spawn(childOf(menu), Label({ text: room, size: 34, color: GOLD }));
      button(world, menu, 'share', true);
    }
    if (world.resource(Screen).status) text(world, menu, world.resource(Screen).status, {}, true);
    button(world, menu, 'quit');
    return menu;
  },
};
