// The look of the menus, and short ways to build them.
import { type Entity, type World, childOf } from 'tandem-engine';
import { type MessageArgs, Translated, translate } from 'tandem-engine/language';
import { Box, Button, Column, Image, Label, Menu, Panel, Skins, Theme } from 'tandem-engine/ui';
import { ICONS, type Icon } from '../assets';

export const GOLD = '#ffcf70';

export function setUpTheme(world: World): void {
  Object.assign(world.resource(Theme), {
    ...{ font: 'body', fontSize: 17, radius: 3, text: '#fff6e0', mutedText: '#b3a8c4' },
    ...{ accent: '#e0803a', accentText: '#fff6e0', focus: GOLD, panel: '#1c1729', track: '#15121f' },
  });
  const skins = world.resource(Skins);
  (['panel', 'control', 'hovered', 'primary', 'slot'] as const).forEach((part, frame) => {
    skins[part] = { sheet: 'frames', frame, border: 5, scale: 2 };
  });
  skins.tooltip = skins.panel;
}

/** A phone on its side has room for two columns, and for few rows. */
export const isLow = (world: World): boolean => world.input.viewport.height < 500;

export function text(
  world: World,
  parent: Entity,
  key: string,
  args: MessageArgs = {},
  muted = false,
): Entity {
  return world.spawn(childOf(parent), Label({ muted }), Translated({ key, args }));
}

/** A span has a font of its own, and is not translated again. So pages are built anew for each language. */
export function heading(world: World, parent: Entity, key: string, size = 18): Entity {
  return world.spawn(
    childOf(parent),
    Label({ spans: [{ text: translate(world, key), font: 'heading', size, color: GOLD }] }),
  );
}

/** Its message is `buttons.<id>`. */
export function button(world: World, parent: Entity, id: string, primary = false): Entity {
  return world.spawn(childOf(parent), Button({ id, primary }), Translated({ key: `buttons.${id}` }));
}

export function icon(world: World, parent: Entity, name: Icon, size = 28): Entity {
  return world.spawn(
    childOf(parent),
    Image({ sheet: 'icons', frame: ICONS.indexOf(name) }),
    Box({ width: size, height: size }),
  );
}

/** A window in the middle of the screen, under a heading. */
export function dialog(world: World, title: string, width = 340): Entity {
  const menu = world.spawn(
    Menu({ dim: 0.55 }),
    Panel,
    Column({ gap: isLow(world) ? 8 : 10 }),
    Box({ width }),
  );
  heading(world, menu, `titles.${title}`);
  return menu;
}
