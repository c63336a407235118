import { Bindings, Visibility, Volumes, type World, childOf, resource } from 'tandem-engine';
import {
  Anchor,
  Box,
  Button,
  Label,
  Menu,
  Panel,
  Pinned,
  Rebind,
  Row,
  Scroll,
  Slider,
  Toggle,
  boundTo,
  wasActivated,
  widget,
} from 'tandem-engine/ui';

export const Settings = resource('Settings', { name: '', speed: 300, trail: true });

export function spawnMenu(world: World): void {
  const menu = childOf(world.spawn(Menu({ dim: 0.35 }), Panel, Anchor({ y: 12 }), Box({ width: 480 })));
  world.spawn(menu, Label({ text: 'Settings', size: 30 }));

  const list = childOf(world.spawn(menu, Scroll, Box({ height: 320 })));
  const heading = (text: string): unknown =>
    world.spawn(list, Label({ text, size: 14, muted: true, align: 'left' }));
  heading('SOUND');
  world.spawn(list, Slider({ id: 'music', text: 'Music' }), boundTo(Volumes, 'music'));
  world.spawn(list, Slider({ text: 'Effects' }), boundTo(Volumes, 'effects'));
  heading('PLAYER');
  world.spawn(list, Pinned({ id: 'name' }), boundTo(Settings, 'name'));
  world.spawn(list, Toggle({ text: 'Trail' }), boundTo(Settings, 'trail'));
  world.spawn(list, Slider({ text: 'Speed', min: 100, max: 600, step: 50 }), boundTo(Settings, 'speed'));
  heading('CONTROLS');
  world.spawn(list, Rebind({ text: 'Left', action: 'move', direction: 'negative' }));
  world.spawn(list, Rebind({ text: 'Right', action: 'move' }));
  world.spawn(list, Rebind({ text: 'Jump', action: 'jump' }));
  world.spawn(list, Rebind({ text: 'Jump on a gamepad', action: 'jump', device: 'gamepad' }));

  const buttons = childOf(world.spawn(menu, Row));
  world.spawn(buttons, Button({ id: 'reset', text: 'Reset controls' }), Box({ grow: 1 }));
  world.spawn(buttons, Button({ id: 'play', text: 'Play', primary: true }), Box({ grow: 1 }));

  world.add(menu.parent, Visibility);
  world.spawn(
    Button({ id: 'open', text: 'Settings' }),
    Anchor({ at: 'top-right' }),
    Visibility({ visible: false }),
  );
}

export function runMenu(world: World): void {
  const menu = world.single(Menu);
  if (wasActivated(world, 'reset')) world.resource(Bindings).changed = {};
  if (world.input.justPressed('menu') || wasActivated(world, 'play') || wasActivated(world, 'open')) {
    const { visible } = world.get(menu, Visibility);
    world.set(menu, Visibility, { visible: !visible });
    world.set(widget(world, 'open'), Visibility, { visible });
  }
}
