import { Transform } from 'tandem-engine';
import { simulateMatch } from 'tandem-engine/testing';
import { Label } from 'tandem-engine/ui';
import { expect, test } from 'vitest';
import game from './game';
import { Ball, Match, Pause, Start, paddleOf } from './rules/state';

const says = ({ local }) => local.query(Label).map((label) => local.get(label, Label).text);
const paddleY = ({ world }, side) => world.get(paddleOf(world, side), Transform).y;

async function startDuel(options) {
  const match = await simulateMatch(game, { players: 2, roundTrip: 120, ...options });
  await match.stepUntil(() => match.clients.every(({ view }) => view.screen === 'playing'));
  return match;
}

test('each player steers their own paddle, and both see it', async () => {
  const match = await startDuel();
  const [left, right] = match.clients;
  left.hold('ArrowUp');
  right.hold('ArrowDown');
  await match.step(60);
  for (const machine of [left, right]) {
    expect(paddleY(machine, 'left')).toBeGreaterThan(200);
    expect(paddleY(machine, 'right')).toBeLessThan(-200);
  }
  expect(says(left).join()).toMatch(/FAIR, 1\d\d MS/);
});

test('neither can pause or restart the match alone', async () => {
  const match = await startDuel();
  const [left] = match.clients;
  await match.step(200);
  left.local.localPlayers[0].send(Pause);
  left.local.localPlayers[0].send(Start, { level: 'easy' });
  await match.step(30);
  expect(match.world.resource(Match)).toMatchObject({ screen: 'playing' });
  expect(match.world.get(match.world.single(Ball), Ball).speed).toBeGreaterThan(0);
});

test('the match waits for a player who drops out, and says when they have left', async () => {
  const match = await startDuel();
  const [left, right] = match.clients;
  right.cut(3);
  await match.stepUntil(() => says(left).includes('YOUR OPPONENT HAS DROPPED OUT'));
  expect(says(right)).toContain('CONNECTION LOST');
  await match.stepUntil(() => match.clients.every(({ view }) => view.screen === 'playing'));
  right.leave();
  await match.stepUntil(() => says(left).includes('YOUR OPPONENT HAS LEFT'));
});

test('a win is reported once, and a rematch takes both', async () => {
  const match = await startDuel();
  const [left, right] = match.clients;
  left.hold('ArrowUp');
  while (match.world.resource(Match).screen === 'playing') {
    // Each serves at once.
    for (const client of match.clients) client.press('Space');
    await match.step(20);
  }
  await match.stepUntil(() => match.clients.every(({ view }) => view.screen === 'over'));
  const { winner, score } = left.view;
  expect(match.results.map(({ result }) => result)).toEqual([{ winner: winner === 'left' ? 0 : 1, score }]);
  expect(says(winner === 'left' ? left : right)).toContain('YOU WIN');
  expect(says(winner === 'left' ? right : left)).toContain('YOU LOSE');

  left.release('ArrowUp').press('Enter');
  await match.step(30);
  expect(right.view.screen).toBe('over');
  right.press('Enter');
  await match.step(30);
  for (const { view } of [left, right])
    expect(view).toMatchObject({ screen: 'playing', score: { left: 0, right: 0 } });
});
