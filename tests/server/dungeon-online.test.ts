import { Visibility, worldPose } from 'tandem-engine';
import { simulateMatch } from 'tandem-engine/testing';
import { Bar, Label } from 'tandem-engine/ui';
import { expect, test } from 'vitest';
import game from '../../sandbox/dungeon/game';
import { Look } from '../../sandbox/dungeon/presentation/looks';
import { seatHeroes } from '../../sandbox/dungeon/rules/heroes';
import { resetKeep } from '../../sandbox/dungeon/rules/keep';
import { spawnAt } from '../../sandbox/dungeon/rules/spawn';
import { Hero, Quest } from '../../sandbox/dungeon/rules/state';
import { playDungeon } from '../support/dungeon-bot';

const says = ({ local }) => local.query(Label).map((label) => local.get(label, Label).text);

test('two bots fight over a slow connection, through a cut and a reload, and agree with the server', async () => {
  const match = await simulateMatch(game, { players: 2, roundTrip: 80, jitter: 20 });
  const quest = () => match.world.resource(Quest);
  const playUntil = (condition) =>
    match.stepUntil(() => {
      if (match.world.tick % 5 === 0) match.clients.forEach((client) => playDungeon(client));
      return condition();
    }, 1200);
  const [first, second] = match.clients;
  await playUntil(() => first.view.page === 'talk');
  second.press('Escape');
  // Both answer, and only one gift is given.
  await playUntil(() => quest().line === 'farewell');
  expect(quest().bag.filter(Boolean)).toEqual(['blade']);
  await playUntil(() => quest().slain >= 2);

  second.cut(0.5);
  await playUntil(() => says(first).includes('Your friend has lost the connection'));
  expect(second.view.page).toBe('connection');
  await playUntil(() => second.view.page === 'hud');
  expect(second.desyncs).toEqual([]);
  const reloaded = await match.reload(second);
  await playUntil(() => quest().bag.includes('charm'));

  // A menu stops the game for neither.
  first.press('Escape');
  const { tick } = match.world;
  await playUntil(() => match.clients.every(({ net }) => net.checked?.tick > tick + 10));
  expect([first.view.page, reloaded.view.page, match.world.timeScale]).toEqual(['pause', 'hud', 1]);
  expect([first.net.desyncs, reloaded.net.desyncs, match.warnings]).toEqual([0, 0, []]);
  expect(first.net.rollbacks).toBeGreaterThan(20);

  first.leave();
  await playUntil(() => reloaded.world.query(Hero).length === 1);
}, 600_000);

/** In place of the opening: the second hero lies to the west of the first, and the ember to the east. */
function setScene(world) {
  if (world.tick !== 1) return;
  resetKeep(world, 'playing');
  seatHeroes(world);
  const [standing, fallen] = world.query(Hero);
  const { x, y } = worldPose(world, standing);
  world.teleport(fallen, { x: x - 30, y });
  world.set(fallen, Hero, { health: 0 });
  spawnAt(world, 'ember', standing, { x: 20, y: 0 });
}

test('one raises the other, both see the ending, and a key that comes late does not skip it', async () => {
  const match = await simulateMatch(
    { ...game, systems: [setScene, ...game.systems] },
    { players: 2, roundTrip: 60 },
  );
  const [first, second] = match.clients;
  const until = (condition) => match.stepUntil(condition, 400);
  const gauge = ({ local }) => {
    const { gauge } = local.get(local.query(Hero)[1], Look);
    return local.get(gauge, Visibility).visible && local.get(gauge, Bar).value;
  };
  await until(() => says(first).includes('Stand by the fallen to raise them'));
  await until(() => says(second).includes('Wait for your friend to raise you'));
  first.hold('KeyA');
  await until(() => gauge(first) > 0);
  first.release('KeyA');
  await until(() => gauge(second) > 1);
  await until(() => gauge(second) === false);
  expect(second.world.get(second.world.query(Hero)[1], Hero).health).toBe(2);

  first.hold('KeyD');
  await until(() => first.view.page === 'talk');
  first.release('KeyD').press('Escape');
  await until(() => match.results.length);
  await match.step(20);
  second.press('Enter');
  await until(() => match.clients.every(({ view }) => view.page === 'won'));
  second.leave();
  await until(() => says(first).includes('Your friend has left.'));
  first.press('Enter');
  await until(() => first.view.phase === 'playing');
  expect([match.results.length, first.desyncs]).toEqual([1, []]);
});
