import { childOf } from 'tandem-engine';
import { Draggable, Dropped } from 'tandem-engine/pointing';
import * as U from 'tandem-engine/ui';
import { accessibleUi, pinnedElements } from 'tandem-engine/ui/page';
import { expect, onTestFinished, test } from 'vitest';
import { launch } from '../../support/stage';
import { user } from '../../support/user';

async function open(setup, more) {
  const [before, field, after] = ['button', 'input', 'button'].map((tag) => document.createElement(tag));
  field.placeholder = 'Your name';
  let world;
  const app = await launch(
    { plugins: [U.pins()], setup: (given) => setup((world = given)), ...more },
    { width: 320, height: 320, extras: [accessibleUi(), pinnedElements({ name: field })] },
  );
  app.canvas.before(before);
  field.after(after);
  onTestFinished(() => [before, after].forEach((element) => element.remove()));
  await app.step();
  const named = (name) => app.canvas.querySelector(`[aria-label="${name}"]:not([role=dialog])`);
  const press = async (keys) => {
    await user.keyboard(keys);
    await app.step();
  };
  return { app, world, before, field, after, named, press };
}

const settings = (world) => {
  const menu = childOf(world.spawn(U.Menu));
  world.spawn(menu, U.Label({ text: '<b>Settings</b>' }));
  world.spawn(menu, U.Toggle({ id: 'loud', text: 'Loud' }), U.Tooltip({ text: 'Wakes the cat' }));
  world.spawn(menu, U.Pinned({ id: 'name' }));
  world.spawn(menu, U.Button({ text: 'Never', disabled: true }));
  world.spawn(menu, U.Slider({ id: 'music', text: 'Music', value: 0.5 }));
};

test('Tab goes through a menu and out at both ends, and the two focuses follow each other', async () => {
  const { world, before, field, after, named, press } = await open(settings);
  const focusesAfter = async (keys) => {
    await press(keys);
    return [document.activeElement, world.single(U.Focused)];
  };
  const [loud, name, music] = ['loud', 'name', 'music'].map((id) => U.widget(world, id));
  const BACK = '{Shift>}{Tab}{/Shift}';
  before.focus();
  expect(await focusesAfter('{Tab}')).toEqual([named('Loud'), loud]);
  expect(await focusesAfter('{Tab}')).toEqual([field, name]);
  expect(await focusesAfter('{Tab}')).toEqual([named('Music'), music]);
  expect(await focusesAfter('{ArrowUp}')).toEqual([named('Your name'), name]);
  expect(await focusesAfter('{Enter}')).toEqual([field, name]);
  expect(await focusesAfter(BACK)).toEqual([named('Loud'), loud]);
  expect(await focusesAfter(BACK)).toEqual([before, loud]);
  expect(await focusesAfter('{Tab}{Tab}{Tab}{Tab}')).toEqual([after, music]);
});

test('a game that binds Tab keeps it', async () => {
  const { app, world, press } = await open(settings, { actions: { map: ['Tab'] } });
  app.canvas.focus();
  await press('{Tab}');
  expect([world.input.justPressed('map'), world.single(U.Focused)]).toEqual([true, U.widget(world, 'loud')]);
});

test('a screen reader reads and works a menu, which follows a seek and is left alone while it is still', async () => {
  const { app, world, named, press } = await open((world) => {
    world.spawn(U.Label({ text: 'Score' }));
    settings(world);
  });
  const values = () => [named('Loud').ariaChecked, named('Music').ariaValueNow];
  expect([app.canvas.textContent, named('Loud').ariaDescription, named('Never').ariaDisabled]).toEqual([
    '<b>Settings</b>',
    'Wakes the cat',
    'true',
  ]);
  named('Loud').click();
  named('Music').focus();
  await press('{ArrowRight}');
  expect(values()).toEqual(['true', '0.55']);
  await app.step();
  await app.step();

  let messages = 0;
  app.on({ name: 'tandem:ui-outline' }, () => messages++);
  for (let i = 0; i < 3; i++) await app.step();
  expect(messages).toBe(0);
  await app.seek(0);
  expect(values()).toEqual(['false', '0.5']);
  world.despawn(world.single(U.Menu));
  await app.step();
  expect([app.canvas.textContent, document.activeElement]).toEqual(['Score', app.canvas]);
  app.destroy();
  expect(app.canvas.children.length).toBe(0);
});

test('a screen reader moves an item, and hears a line of dialogue whole', async () => {
  const moveItems = (world) =>
    world.events(Dropped).forEach(({ entity, zone }) => world.setParent(entity, zone));
  const { app, named } = await open(
    (world) => {
      const menu = childOf(world.spawn(U.Menu));
      const [hand] = ['Hand', 'Belt'].map((text) => world.spawn(menu, U.ItemSlot({ text })));
      world.spawn(childOf(hand), U.Label({ text: 'key' }), Draggable);
      world.spawn(menu, U.Label({ text: 'Put that away.' }), U.Reveal);
    },
    { systems: [moveItems] },
  );
  expect(app.canvas.querySelector('[aria-live]').textContent).toBe('Put that away.');
  named('Hand key').click();
  await app.step();
  expect(named('Hand key').ariaPressed).toBe('true');
  named('Belt').click();
  await app.step();
  expect([named('Hand'), named('Belt key')]).not.toContain(null);
});

test('the wheel over a pinned field scrolls its list', async () => {
  const { app, world, field } = await open((world) => {
    const list = childOf(world.spawn(U.Scroll, U.Box({ height: 100 })));
    world.spawn(list, U.Pinned({ id: 'name' }));
    world.spawn(list, U.Box({ height: 400 }));
  });
  // WebKit sends the wheel only to what it has painted, so the first turn may be lost.
  const offset = async () => {
    await user.wheel(field, { delta: { y: 30 } });
    await app.step();
    return world.get(world.single(U.Scroll), U.Scroll).offset;
  };
  await expect.poll(offset).toBeGreaterThan(0);
});
