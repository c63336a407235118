import { Bindings, type World } from 'tandem-engine';
import { type Scene, popScene } from 'tandem-engine/scenes';
import { Label, Rebind, wasActivated } from 'tandem-engine/ui';
import { addButtonRow, openMenu } from './menus';
import { INK } from './state';

const REBINDS = [
  { text: 'Left', action: 'move', direction: 'negative' },
  { text: 'Right', action: 'move' },
  { text: 'Jump', action: 'jump' },
  { text: 'Drop', action: 'drop' },
  { text: 'Rewind', action: 'rewind' },
  { text: 'Pause', action: 'pause' },
] as const;

function obey(world: World): void {
  if (wasActivated(world, 'reset')) world.resource(Bindings).changed = {};
  if (wasActivated(world, 'back') || world.input.justPressed('pause')) popScene(world);
}

/** Changes the keys, or the buttons of the gamepad that opened it. */
export const keys: Scene = {
  enter(world) {
    const device = world.input.device === 'gamepad' ? 'gamepad' : 'keyboard';
    const menu = openMenu(world, { dim: 0.8 });
    world.spawn(menu, Label({ text: device === 'gamepad' ? 'Gamepad' : 'Keys', color: INK.gold }));
    for (const rebind of REBINDS) world.spawn(menu, Rebind({ ...rebind, id: rebind.text, device }));
    addButtonRow(world, menu, { back: 'Back', reset: 'Reset' });
  },
  systems: [obey],
};
