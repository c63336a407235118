import { type Entity, type World, component, data, entity, i32, oneOf, resource } from 'tandem-engine';
import { SCREENS } from '../rules/state';
import { COMMANDS, type CommandName } from './commands';

/** `row` counts from the top. Keys and gamepads never reach a button whose row is -1. */
export const Button = component('Button', {
  command: oneOf(Object.keys(COMMANDS) as CommandName[]),
  row: i32(-1),
});

export const Menu = resource('Menu', {
  /** The parent of everything on the page, and what that was laid out for. */
  root: entity(),
  screen: oneOf(SCREENS),
  layout: '',
  row: 0,
  /** What the pointer went down on. A tap counts only if it ends there too. */
  pressed: data<CommandName | null>(null),
});

export function buttonsInRow(world: World, row: number): Entity[] {
  return world
    .children(world.resource(Menu).root!)
    .filter((child) => world.has(child, Button) && world.get(child, Button).row === row);
}
