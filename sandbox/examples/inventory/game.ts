import { Camera, type Entity, type World, childOf, component, defineGame } from 'tandem-engine';
import { Draggable, Dropped } from 'tandem-engine/pointing';
import {
  Activated,
  Anchor,
  Box,
  Button,
  Grid,
  Image,
  Label,
  Menu,
  Panel,
  Reveal,
  Row,
  Scroll,
  type SkinPart,
  Skins,
  ItemSlot,
  Theme,
  Tooltip,
  Wrap,
  ui,
  widget,
} from 'tandem-engine/ui';
import { frames, icons } from './art';

const GOLD = '#f2c14e';
const COIN = { icon: icons, frame: 4, text: 'gold' };
/** In the order of their icons. */
const KINDS = [
  { name: 'Sword', price: 40, about: 'Notched, but it still cuts.' },
  { name: 'Shield', price: 25, about: 'It has stopped three arrows and one very angry goose.' },
  { name: 'Potion', price: 12, about: 'Heals five hearts.' },
  { name: 'Key', price: 1, about: 'Opens something in the cellar.' },
  { name: 'Coins', price: 1, about: 'Warm from your pocket.' },
  { name: 'Apple', price: 2, about: 'Only a little bruised.' },
];

export const Item = component('Item', { kind: 0 });

function spawnItem(world: World, slot: Entity, kind: number, count = 1): void {
  const { name, price, about } = KINDS[kind];
  const item = world.spawn(
    childOf(slot),
    Item({ kind }),
    Image({ sheet: icons, frame: kind, text: name }),
    Box({ width: 40, height: 40 }),
    Draggable,
    Tooltip({
      spans: [{ text: name, color: GOLD, size: 18 }, { text: `\n${about}\nWorth ${price} ` }, COIN],
    }),
  );
  const corner = Anchor({ at: 'bottom-right', margin: -4 });
  if (count > 1) world.spawn(childOf(item), Label({ text: `${count}`, size: 14, outline: 2 }), corner);
}

function dress(world: World): void {
  const part = (frame: number): SkinPart => ({ sheet: frames, frame, border: 3, scale: 3 });
  const [panel, slot, control, hovered, pressed, tooltip] = [0, 1, 2, 3, 4, 5].map(part);
  Object.assign(world.resource(Skins), { panel, slot, control, hovered, pressed, tooltip });
  Object.assign(world.resource(Theme), { radius: 5, text: '#f4f0e6', mutedText: '#b3a2bb', focus: GOLD });
}

function setup(world: World): void {
  dress(world);
  world.spawn(Camera({ clearColor: '#3b3148' }));
  // Side by side where there is room, and one above the other on a phone.
  const menu = childOf(world.spawn(Menu, Wrap({ justify: 'center' })));

  const bag = childOf(world.spawn(menu, Panel({ padding: 16 }), Box({ width: 350 })));
  world.spawn(bag, Label({ text: 'Bag', size: 24, color: GOLD }));
  const grid = childOf(world.spawn(bag, Grid({ gap: 4 }), Scroll, Box({ height: 260 })));
  const slots = Array.from({ length: 30 }, (_, i) =>
    world.spawn(grid, ItemSlot({ id: `bag ${i}`, text: `Pocket ${i + 1}` })),
  );
  [1, 1, 3, 1, 27, 5].forEach((count, kind) => kind && spawnItem(world, slots[kind - 1], kind, count));

  const hero = childOf(world.spawn(menu, Panel({ padding: 16 }), Box({ width: 350 })));
  const hands = childOf(world.spawn(hero, Row({ align: 'center' })));
  world.spawn(hands, Label({ text: 'In hand', size: 24, color: GOLD, align: 'left' }), Box({ grow: 1 }));
  spawnItem(world, world.spawn(hands, ItemSlot({ id: 'left', text: 'Left hand' })), 0);
  world.spawn(hands, ItemSlot({ id: 'right', text: 'Right hand' }));
  const spans = [{ text: 'Choose an item, and I will name a price in ' }, COIN, { text: ', traveller.' }];
  world.spawn(hero, Label({ id: 'talk', spans, align: 'left' }), Box({ height: 76, grow: 1 }), Reveal);
  const topics = childOf(world.spawn(hero, Wrap({ gap: 6 })));
  for (const text of Object.keys(GOSSIP)) world.spawn(topics, Button({ id: text, text }), Box({ grow: 1 }));
}

const GOSSIP: Record<string, string> = {
  'The cellar': 'Nobody has been down there since the singing began.',
  'The goose': 'We do not speak of the goose.',
  Farewell: 'Mind the step. It bites.',
};

/** An item that is dropped on a slot changes places with what is there. */
function swapItems(world: World): void {
  for (const { entity, zone } of world.events(Dropped)) {
    if (!zone) continue;
    const other = itemIn(world, zone);
    if (other) world.setParent(other, world.parent(entity));
    world.setParent(entity, zone);
  }
}

function itemIn(world: World, slot: Entity): Entity | undefined {
  return world.children(slot).find((child) => world.has(child, Item));
}

function talk(world: World): void {
  for (const { id, entity } of world.events(Activated)) {
    const item = itemIn(world, entity);
    if (GOSSIP[id]) world.set(widget(world, 'talk'), Label, { spans: [{ text: GOSSIP[id] }] });
    if (!item) continue;
    const { name, price } = KINDS[world.get(item, Item).kind];
    const spans = [
      { text: name, color: GOLD },
      { text: `? I can give you ${price} ` },
      COIN,
      { text: ', and no more.' },
    ];
    world.set(widget(world, 'talk'), Label, { spans });
  }
}

export default defineGame({ assets: { frames, icons }, plugins: [ui()], setup, systems: [swapItems, talk] });
