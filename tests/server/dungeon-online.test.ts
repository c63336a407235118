import { simulateMatch } from 'tandem-engine/testing';
import { Label } from 'tandem-engine/ui';
import { expect, test } from 'vitest';
import game from '../../sandbox/dungeon/game';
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
