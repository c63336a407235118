import { Camera, worldPose } from 'tandem-engine';
import { nextVisit } from 'tandem-engine/storage';
import { memorySlots, simulate } from 'tandem-engine/testing';
import { Label, LayoutSize, Rebind, TouchStick, widget } from 'tandem-engine/ui';
import { expect, test } from 'vitest';
import game from '../../sandbox/dungeon/game';
import { Cameras } from '../../sandbox/dungeon/presentation/camera';
import { Hero } from '../../sandbox/dungeon/rules/state';
import { begin, click, placeOf, press } from '../support/dungeon';

test('a key and the language can be changed, and both outlast the page', async () => {
  const sim = click((await simulate(game)).step(), 'settings', 'language', 'controls');
  expect(sim.local.get(widget(sim.local, 'up'), Rebind).text).toBe('W górę');
  // Neither the key that cancels nor the one that is taken works the menu.
  expect(press(click(sim, 'up'), 'Escape').view.page).toBe('controls');
  press(click(sim, 'left'), 'Enter');
  expect(sim.local.localPlayers[0].input.binding('moveX').negative[0]).toBe('Enter');
  press(click(sim, 'up'), 'KeyT');

  const later = await begin('onePlayer', { params: nextVisit(sim.local) });
  const { y } = placeOf(later);
  expect(placeOf(later.hold('KeyT').step(6)).y).toBeGreaterThan(y + 5);
  expect(later.local.get(widget(later.local, 'goal'), Label).text).toBe('Znajdź srebrny klucz w krypcie');
});

test('two at one screen have their own keys, and a later visit seats both again', async () => {
  const store = memorySlots();
  const sim = await begin('twoPlayers');
  const [first, second] = [placeOf(sim, 0), placeOf(sim, 1)];
  sim.hold('ArrowRight').step(10).release('ArrowRight').step();
  expect(placeOf(sim, 0)).toEqual(first);
  expect(placeOf(sim, 1).x).toBeGreaterThan(second.x + 10);
  await store.serve(click(press(sim, 'Escape'), 'save', '2'));

  const later = await simulate(game);
  await store.serve(later.step());
  await store.serve(click(later.step(2), 'load', '2'));
  expect(later.step(3).view.page).toBe('hud');
  expect([later.local.localPlayers.length, later.world.timeScale]).toEqual([2, 1]);
  expect(placeOf(later, 1)).toEqual(placeOf(sim, 1));
});

test('a load keeps two at one screen seated, and from the title seats only those who played', async () => {
  const store = memorySlots();
  await store.serve(click(press(await begin(), 'Escape'), 'save', '1'));
  const sim = await begin('twoPlayers');
  await store.serve(sim.step());
  await store.serve(click(press(sim, 'Escape'), 'load', '1'));
  expect([sim.step(3).view.page, sim.world.players.length]).toEqual(['hud', 2]);
  const { x } = placeOf(sim, 1);
  expect(placeOf(sim.hold('ArrowRight').step(10), 1).x).toBeGreaterThan(x + 10);

  await store.serve(click(press(sim.release('ArrowRight'), 'Escape'), 'quit', 'load', '1'));
  expect([sim.step(3).view.page, sim.world.players.length]).toEqual(['hud', 1]);
});

test('on a phone a toast is one line, and two who part get half of the screen each', async () => {
  const sim = await begin('twoPlayers', { viewport: { width: 390, height: 720 } });
  const { world, local } = sim;
  const toast = local.query(Label).find((label) => local.get(label, Label).text.startsWith('Found'));
  expect(local.get(toast, LayoutSize).height).toBeLessThan(30);

  const { main, second } = local.resource(Cameras);
  const start = placeOf(sim, 0);
  const part = (distance) => {
    world.teleport(world.query(Hero)[1], { x: start.x, y: start.y + distance });
    sim.step(70);
    return [main, second].map((camera) => local.get(camera, Camera));
  };
  // The screen is 360 pixels of art high, and half of it may lie between them.
  expect(part(240)).toMatchObject([
    { zoom: expect.closeTo(0.75, 1), area: { height: 1 } },
    { active: false },
  ]);
  expect(part(330)).toMatchObject([
    { zoom: 1, area: { y: 0 } },
    { zoom: 1, active: true, area: { y: expect.closeTo(0.5) } },
  ]);
  expect(worldPose(local, second).y).toBeCloseTo(placeOf(sim, 1).y, 0);
  expect(part(20)).toMatchObject([{ zoom: 1, area: { height: 1 } }, { active: false }]);
});

test('a thumb walks the hero on a phone', async () => {
  const sim = await begin('onePlayer', { viewport: { width: 390, height: 720 } });
  const before = placeOf(sim);
  sim.touch({ x: 0, y: 0, space: 'screen' }).lift().step(2);
  const stick = worldPose(sim.local, sim.local.single(TouchStick));
  // The UI has a camera of its own, and a place on the screen is in the first camera's units.
  const unit = sim.local.screen.width / 390;
  sim.touch({ x: (stick.x - 45) * unit, y: stick.y * unit, space: 'screen' }).step(10);
  expect(placeOf(sim).x).toBeLessThan(before.x - 10);
});
