import { type Entity, childOf } from 'tandem-engine';
import { translate } from 'tandem-engine/language';
import { Draggable, Dropped } from 'tandem-engine/pointing';
import { Box, Grid, ItemSlot, Label, Menu, widget } from 'tandem-engine/ui';
import { Hero, MoveItem, Quest, UseItem } from '../rules/state';
import { ownHeroes } from '../viewer';
import type { Page } from './page';
import { GOLD, button, dialog, icon } from './widgets';

export const bag: Page = {
  keepsFocus: true,
  dependsOn: (world) => world.resource(Quest).bag,
  build(world) {
    const menu = dialog(world, 'bag');
    const grid = world.spawn(childOf(menu), Grid({ columns: 4, gap: 8 }));
    world.resource(Quest).bag.forEach((item, index) => {
      const name = translate(world, `items.${item ?? 'none'}`);
      const slot = world.spawn(
        childOf(grid),
        ItemSlot({ id: String(index), text: name }),
        Box({ width: 69, height: 69 }),
      );
      if (item) world.add(icon(world, slot, item, 56), Draggable);
    });
    world.spawn(childOf(menu), Label({ id: 'about', size: 15 }), Box({ height: 62 }));
    button(world, menu, 'back');
    return menu;
  },
  choose(world, id) {
    if (!/^\d$/.test(id)) return;
    // Of two at one screen, the one who is worse off drinks.
    const [{ player }] = ownHeroes(world)
      .map((hero) => world.get(hero, Hero))
      .sort((a, b) => (a.health || Infinity) - (b.health || Infinity));
    world.localPlayers.find((local) => local.player?.index === player)?.send(UseItem, { slot: Number(id) });
  },
  update(world) {
    const indexOf = (slot: Entity | null): number =>
      slot && world.has(slot, ItemSlot) ? Number(world.get(slot, ItemSlot).id) : -1;
    for (const { entity, zone } of world.events(Dropped))
      world.localPlayers[0].send(MoveItem, { from: indexOf(world.parent(entity)), to: indexOf(zone) });
    const item = world.resource(Quest).bag[indexOf(world.get(world.single(Menu), Menu).focus)];
    const spans = item
      ? [
          { text: `${translate(world, `items.${item}`)}\n`, color: GOLD },
          { text: translate(world, `uses.${item}`) },
        ]
      : [{ text: translate(world, 'uses.none') }];
    world.set(widget(world, 'about'), Label, { spans });
  },
};
