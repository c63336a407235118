import { Loaded, childOf } from 'tandem-engine';
import { SlotFailed, SlotSaved, getSlot, listSlots, loadSlot, saveSlot } from 'tandem-engine/slots';
import { Box, Button, Column, Image, Label, Row } from 'tandem-engine/ui';
import type { View } from '../actions';
import { roomOf } from '../rules/places';
import { Quest } from '../rules/state';
import { ownHeroes } from '../viewer';
import type { Page } from './page';
import { clock, twoDigits } from './plain-pages';
import { seat } from './seats';
import { Screen } from './state';
import { button, dialog, text } from './widgets';

const SLOTS = ['1', '2', '3'];

/** A slot's label is its room's name, which is translated when it is shown. */
type Details = { seconds: number; players: number };

export const slotsPage = (mode: 'save' | 'load'): Page => ({
  keepsFocus: true,
  dependsOn: (world) => listSlots(world).map(({ slot, time }) => [slot, time]),
  build(world) {
    const menu = dialog(world, mode, 350);
    for (const id of SLOTS) {
      const saved = getSlot(world, id);
      const row = world.spawn(
        childOf(menu),
        Button({ id, disabled: mode === 'load' && !saved }),
        Row({ align: 'center', justify: saved ? 'start' : 'center' }),
        Box({ height: 70 }),
      );
      if (!saved) {
        text(world, row, 'slots.empty', { number: id }, true);
        continue;
      }
      const { seconds, players } = saved.details as Details;
      const { year, month, day, hour, minute } = saved.date;
      if (saved.thumbnail)
        world.spawn(childOf(row), Image({ image: saved.thumbnail }), Box({ width: 80, height: 50 }));
      const words = world.spawn(childOf(row), Column({ gap: 0, align: 'start' }));
      text(world, words, `rooms.${saved.label}`);
      world.set(text(world, words, 'slots.details', { players, time: clock(seconds) }, true), Label, {
        size: 13,
      });
      const date = `${year}-${twoDigits(month)}-${twoDigits(day)} ${hour}:${twoDigits(minute)}`;
      world.spawn(childOf(words), Label({ text: date, size: 13, muted: true }));
    }
    if (world.resource(Screen).status) text(world, menu, world.resource(Screen).status);
    button(world, menu, 'back');
    return menu;
  },
  choose(world, id) {
    if (!SLOTS.includes(id)) return;
    // At the title nobody has sat down yet, whoever played before.
    if (world.resource(Quest).phase === 'title') seat(world, 1);
    if (mode === 'load') return loadSlot(world, id);
    const details: Details = { seconds: world.resource(Quest).seconds, players: world.localPlayers.length };
    saveSlot(world, id, { label: roomOf(world, ownHeroes(world)[0]), details });
  },
});

export function hearOfSlots(world: View): void {
  const screen = world.resource(Screen);
  if (world.events(SlotSaved).length) screen.status = 'slots.saved';
  for (const { action } of world.events(SlotFailed))
    screen.status = `slots.${action === 'load' ? 'notLoaded' : 'notSaved'}`;
  if (!world.events(Loaded).some(({ hotReload }) => !hotReload)) return;
  screen.opened = [];
  if (world.players.length === 2) seat(world, 2);
}
