import { type Entity, type Pointer, Rectangle, type World, math, worldPose } from 'tandem-engine';
import type { PongWorld } from '../actions';
import { assets } from '../assets';
import { FocusLost } from '../messages';
import { Match } from '../rules/state';
import { COMMANDS, type CommandName } from './commands';
import { Button, Menu, buttonsInRow } from './state';

const ESCAPE = { title: null, playing: 'pause', paused: 'resume', over: 'quit' } as const;

function run(world: World, command: CommandName): void {
  COMMANDS[command].run(world);
  world.playSound(assets.click);
}

export function useShortcuts(world: PongWorld): void {
  const escape = ESCAPE[world.resource(Match).screen];
  if (escape && world.input.justPressed('pause')) run(world, escape);
  if (world.input.justPressed('fullscreen')) run(world, 'fullscreen');
  if (world.input.justPressed('mute')) run(world, 'mute');
  if (world.events(FocusLost).length) COMMANDS.pause.run(world);
}

/** Keys and gamepads. */
export function useCursor(world: PongWorld): void {
  const menu = world.resource(Menu);
  const down = -world.input.justMoved('menuRow');
  if (down && buttonsInRow(world, menu.row + down).length) {
    menu.row += down;
    world.playSound(assets.click);
  }

  const commands = buttonsInRow(world, menu.row).map((button) => world.get(button, Button).command);
  const right = world.input.justMoved('menuOption');
  if (right && commands.length > 1) {
    const chosen = commands.findIndex((command) => COMMANDS[command].isChosen?.(world));
    run(world, commands[math.clamp(chosen + right, 0, commands.length - 1)]);
  }
  // Options take effect as they are chosen, so on a row of them Enter is free to start the match.
  if (world.input.justPressed('confirm')) run(world, commands.length === 1 ? commands[0] : 'play');
}

/** The mouse and fingers. */
export function usePointers(world: World): void {
  const menu = world.resource(Menu);
  for (const pointer of world.input.pointers) {
    const button = world.query(Button).find((candidate) => isOver(world, pointer, candidate));
    const elsewhere = world.resource(Match).screen === 'title' ? 'play' : null;
    const { command, row } = button ? world.get(button, Button) : ({ command: elsewhere, row: -1 } as const);

    if (pointer.moved && row >= 0) menu.row = row;
    if (pointer.justPressed) menu.pressed = command;
    // Browsers grant fullscreen when a finger lifts, not when it lands.
    if (pointer.justReleased && command && command === menu.pressed) run(world, command);
  }
}

function isOver(world: World, { screenX, screenY }: Pointer, button: Entity): boolean {
  const { x, y, scaleX, scaleY } = worldPose(world, button);
  const { width, height } = world.get(button, Rectangle);
  return Math.abs(screenX - x) <= (width * scaleX) / 2 && Math.abs(screenY - y) <= (height * scaleY) / 2;
}
