import { Camera, type SpawnPart, Sprite, Volumes, type World, childOf } from 'tandem-engine';
import { CameraRig, animate, tweenTo } from 'tandem-engine/motion';
import { type Scene, goToScene, popScene } from 'tandem-engine/scenes';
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
  Slider,
  Theme,
  boundTo,
  wasActivated,
} from 'tandem-engine/ui';
import { LEVELS, assets } from './assets';
import { formatTime } from './hud';
import { spawnScenery } from './scenery';
import { INK, Run, bestTime } from './state';

export function setTheme(world: World): void {
  // Two units of UI to a pixel of art.
  Object.assign(world.resource(Theme), {
    units: 'camera',
    scale: 0.5,
    font: 'letters',
    fontSize: 16,
    controlHeight: 32,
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

/** Slides a menu up into its place, and returns what puts a widget in it. */
function openMenu(world: World, { x = 0, y = 0, dim = 0, width = 384 }): SpawnPart {
  const menu = world.spawn(
    Menu({ dim }),
    Panel({ padding: 14 }),
    Column({ gap: 8 }),
    Box({ width }),
    Anchor({ x }),
  );
  animate(world, menu, tweenTo(Anchor, { y }, { from: { y: y - 30 }, seconds: 0.25, ease: 'backOut' }), {
    unscaled: true,
  });
  return childOf(menu);
}

function addVolumes(world: World, menu: SpawnPart): void {
  world.spawn(menu, Slider({ text: 'Music', step: 0.1 }), boundTo(Volumes, 'music'));
  world.spawn(menu, Slider({ text: 'Sound', step: 0.1 }), boundTo(Volumes, 'effects'));
}

/** A button with one of these ids does the same in every menu. */
function obeyButtons(world: World): void {
  LEVELS.forEach((_, data) => wasActivated(world, `level ${data}`) && goToScene(world, 'level', { data }));
  if (wasActivated(world, 'title')) goToScene(world, 'title');
}

export const title: Scene = {
  assets: [LEVELS[0].map, LEVELS[0].music],
  enter(world) {
    spawnScenery(world, 0, {
      objects: {
        hero(world, fox) {
          world.add(fox, SheetSprite({ sheet: assets.hero, clip: 'idle' }));
          world.set(world.single(Camera), CameraRig, { target: fox });
        },
      },
    });
    const logo = world.spawn(
      Box({ width: 400, height: 56 }),
      Sprite({ image: assets.logo, width: 400 }),
      Anchor({ at: 'top', margin: 36 }),
    );
    animate(world, logo, tweenTo(Anchor, { y: 6 }, { seconds: 1.4, ease: 'sineInOut', yoyo: true }), {
      loop: true,
    });
    const menu = openMenu(world, { x: 110, y: -22 });
    LEVELS.forEach(({ name }, index) => {
      const best = bestTime(world, index);
      const text = `${index + 1} ${name.padEnd(10)}${(best === null ? 'Play' : formatTime(best)).padStart(8)}`;
      world.spawn(menu, Button({ id: `level ${index}`, text }));
    });
    addVolumes(world, menu);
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
    world.spawn(menu, Button({ id: 'title', text: 'Quit' }));
  },
  systems: [obeyButtons, resume],
};

export const result: Scene = {
  pauses: false,
  enter(world) {
    const { level, seconds, coins, allCoins, isRecord } = world.resource(Run);
    const hasNext = level + 1 < LEVELS.length;
    const menu = openMenu(world, { x: -140, y: -8, width: 290 });
    const heading = isRecord ? 'New best time!' : `${LEVELS[level].name} cleared`;
    world.spawn(menu, Label({ text: heading, align: 'center', color: INK.gold }));
    const figures = {
      Time: formatTime(seconds),
      Best: formatTime(bestTime(world, level)),
      Coins: `${coins}/${allCoins}`,
    };
    for (const [name, value] of Object.entries(figures))
      world.spawn(menu, Label({ text: name.padEnd(6) + value.padStart(8), align: 'center' }));
    if (hasNext) world.spawn(menu, Button({ id: `level ${level + 1}`, text: 'Next level', primary: true }));
    world.spawn(menu, Button({ id: `level ${level}`, text: 'Run again', primary: !hasNext }));
    world.spawn(menu, Button({ id: 'title', text: 'Title' }));
  },
  systems: [obeyButtons],
};
