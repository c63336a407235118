import { type SpawnPart, Sprite, Volumes, type World, childOf } from 'tandem-engine';
import { CameraRig, animate, tweenTo } from 'tandem-engine/motion';
import { type Scene, goToScene, popScene, pushScene } from 'tandem-engine/scenes';
import { SheetSprite } from 'tandem-engine/sheets';
import {
  Activated,
  Anchor,
  Box,
  Button,
  Changed,
  Column,
  Label,
  Menu,
  Panel,
  Row,
  Slider,
  Theme,
  boundTo,
  wasActivated,
} from 'tandem-engine/ui';
import { LEVELS, assets } from './assets';
import { formatTime } from './hud';
import { spawnScenery } from './scenery';
import { type Place, Placed } from './screen';
import { INK, Run, bestTime } from './state';

const MIDDLE: Place = { at: 'center', x: 0, y: 0 };

interface MenuOptions {
  readonly wide?: Place;
  readonly upright?: Place;
  readonly dim?: number;
  readonly width?: number;
}

export function setTheme(world: World): void {
  Object.assign(world.resource(Theme), {
    font: 'letters',
    fontSize: 16,
    radius: 0,
    text: INK.light,
    mutedText: '#b4bcd9',
    panel: '#231a33f0',
    border: '#4d3583',
    control: '#3b2d5c',
    hovered: '#4d3583',
    pressed: '#2e2347',
    accent: INK.teal,
    accentText: INK.dark,
    focus: INK.gold,
    track: INK.dark,
  });
}

export function clickOnUse(world: World): void {
  if (world.events(Activated).length || world.events(Changed).length) world.playSound(assets.click);
}

/** Pops a menu up, and returns what puts a widget in it. */
export function openMenu(
  world: World,
  { wide = {}, upright = {}, dim = 0, width = 368 }: MenuOptions,
): SpawnPart {
  const menu = world.spawn(
    Menu({ dim }),
    Panel({ padding: 10 }),
    Column({ gap: 6 }),
    Box({ width }),
    Anchor({ margin: 8 }),
    Placed({ wide: { ...MIDDLE, ...wide }, upright: { ...MIDDLE, ...upright } }),
  );
  animate(
    world,
    menu,
    tweenTo(Box, { scale: 1 }, { from: { scale: 0.85 }, seconds: 0.25, ease: 'backOut' }),
    {
      unscaled: true,
    },
  );
  return childOf(menu);
}

/** Buttons of one width, side by side, by their ids. */
export function addButtonRow(world: World, menu: SpawnPart, buttons: Record<string, string>): void {
  const row = childOf(world.spawn(menu, Row({ gap: 6 })));
  for (const [id, text] of Object.entries(buttons))
    world.spawn(row, Button({ id, text }), Box({ width: 1, grow: 1 }));
}

function addVolumes(world: World, menu: SpawnPart): void {
  world.spawn(menu, Slider({ text: 'Music', step: 0.1 }), boundTo(Volumes, 'music'));
  world.spawn(menu, Slider({ text: 'Sound', step: 0.1 }), boundTo(Volumes, 'effects'));
}

/** A button with one of these ids does the same in every menu. */
export function obeyButtons(world: World): void {
  LEVELS.forEach((_, data) => wasActivated(world, `level ${data}`) && goToScene(world, 'level', { data }));
  if (wasActivated(world, 'title')) goToScene(world, 'title');
  if (wasActivated(world, 'keys')) pushScene(world, 'keys');
}

export const title: Scene = {
  assets: [LEVELS[0].map, LEVELS[0].music],
  enter(world) {
    spawnScenery(world, 0, {
      objects: {
        hero(world, fox) {
          world.add(fox, SheetSprite({ sheet: assets.hero, clip: 'idle' }));
          world.set(world.single(CameraRig), CameraRig, { target: fox });
        },
      },
    });
    const logo = world.spawn(
      Box({ width: 400, height: 56 }),
      Sprite({ image: assets.logo, width: 400 }),
      Anchor({ at: 'top', margin: 20 }),
      Placed({ wide: { margin: 20 }, upright: { margin: 36 } }),
    );
    animate(world, logo, tweenTo(Anchor, { y: 6 }, { seconds: 1.4, ease: 'sineInOut', yoyo: true }), {
      loop: true,
    });
    const menu = openMenu(world, { wide: { x: 110, y: -36 }, upright: { at: 'bottom' } });
    LEVELS.forEach(({ name }, index) => {
      const best = bestTime(world, index);
      const text = `${index + 1} ${name.padEnd(10)}${(best === null ? 'Play' : formatTime(best)).padStart(8)}`;
      world.spawn(menu, Button({ id: `level ${index}`, text }));
    });
    addVolumes(world, menu);
    world.spawn(menu, Button({ id: 'keys', text: 'Controls' }));
  },
  systems: [obeyButtons],
};

function resume(world: World): void {
  if (wasActivated(world, 'resume') || world.input.justPressed('pause')) popScene(world);
}

export const pause: Scene = {
  enter(world) {
    const menu = openMenu(world, { dim: 0.5 });
    world.spawn(menu, Label({ text: 'Paused', align: 'center', color: INK.gold }));
    world.spawn(menu, Button({ id: 'resume', text: 'Resume', primary: true }));
    world.spawn(menu, Button({ id: `level ${world.resource(Run).level}`, text: 'Start again' }));
    addVolumes(world, menu);
    addButtonRow(world, menu, { keys: 'Controls', title: 'Quit' });
  },
  systems: [obeyButtons, resume],
};
