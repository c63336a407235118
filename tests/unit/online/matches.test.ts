import * as T from 'tandem-engine';
import { verifyReplay } from 'tandem-engine/server';
import { simulate, simulateMatch } from 'tandem-engine/testing';
import { describe, expect, test, vi } from 'vitest';
import { Duel, Say, Ship, duel, shipOf, verdicts } from '../../support/duel';

const { Transform } = T;
const yOf = (world, index) => world.get(shipOf(world, index), Transform).y;
const seatsOf = ({ local }) => local.localPlayers.map(({ player }) => player?.index);
const roster = ({ world }) => world.players.map(({ name, away }) => (away ? `${name} (away)` : name));
const allInStep = async (match, clients) =>
  expect(new Set(await verdicts(match, clients))).toEqual(new Set(['in step']));

describe('seats', () => {
  test('a match waits for its least number of players', async () => {
    const match = await simulateMatch(duel(), { players: 1 });
    await match.step(30);
    expect([match.clients[0].net.status, match.world.tick]).toEqual(['waiting', 0]);
    await match.join();
    await match.step(30);
    expect(match.clients.map(({ net }) => net.status)).toEqual(['playing', 'playing']);
  });

  test('a latecomer gets a seat and the world as it is, and the next one watches', async () => {
    const match = await simulateMatch(duel({ players: { max: 3 } }), { roundTrip: 80 });
    match.clients[0].hold('KeyW');
    await match.step(30);
    match.clients[0].release('KeyW');
    const [late, watcher] = [await match.join({ name: 'Late' }), await match.join({ name: 'Too late' })];
    watcher.hold('KeyW');
    await match.step(40);
    expect([seatsOf(late), seatsOf(watcher)]).toEqual([[2], [undefined]]);
    expect(roster(watcher)).toEqual(['Player 1', 'Player 2', 'Late']);
    expect([0, 1, 2].map((index) => yOf(watcher.world, index))).toEqual([150, 0, 0]);
    await allInStep(match);
  });

  test('a spectator takes no seat that is free', async () => {
    const match = await simulateMatch(duel({ players: { max: 3 } }));
    const watcher = await match.join({ spectate: true });
    await match.step(20);
    expect([seatsOf(watcher), match.world.players.length, watcher.net.status]).toEqual([
      [undefined],
      2,
      'playing',
    ]);
  });

  test('two at one machine play against a third', async () => {
    const couch = [{}, { actions: { move: { positive: ['ArrowUp'], negative: ['ArrowDown'] } } }];
    const match = await simulateMatch(duel({ players: { min: 1, max: 3 } }), { roundTrip: 60 });
    const pair = await match.join({ game: duel({ players: { min: 1, max: 3 }, local: { players: couch } }) });
    await match.step(20);
    pair.hold('KeyW', 'ArrowDown');
    await match.step(20);
    expect(seatsOf(pair)).toEqual([1, 2]);
    expect([0, 1, 2].map((index) => Math.sign(yOf(match.clients[0].world, index)))).toEqual([0, 1, -1]);
    await allInStep(match);
  });

  test.each(['a cut', 'a reload'])(
    'after %s, a player is away, lets go of their keys, and returns',
    async (fault) => {
      const match = await simulateMatch(duel(), { roundTrip: 60 });
      const [stays, goes] = match.clients;
      const ship = shipOf(match.world, 1);
      goes.hold('KeyW');
      await match.step(10);
      const back = fault === 'a cut' ? goes.cut(1) : await match.reload(goes);
      if (fault === 'a cut') {
        await match.stepUntil(() => roster(stays)[1] === 'Player 2 (away)', 60);
        const y = yOf(match.world, 1);
        expect(yOf((await match.step(20)).world, 1)).toBe(y);
      }
      await match.stepUntil(() => back.net.status === 'playing' && seatsOf(back)[0] === 1, 200);
      await allInStep(match);
      expect([roster(stays), shipOf(match.world, 1)]).toEqual([['Player 1', 'Player 2'], ship]);
    },
  );

  test('a seat is kept for 30 seconds', async () => {
    const match = await simulateMatch(duel({ tickRate: 10 }));
    const [stays, goes] = match.clients;
    goes.cut(60);
    await match.step(280);
    expect(roster(stays)).toEqual(['Player 1', 'Player 2 (away)']);
    await match.step(40);
    expect(roster(stays)).toEqual(['Player 1']);
    expect(goes.net).toMatchObject({ status: 'ended', problem: expect.stringContaining('30 seconds') });
  });

  test('a name loses what would break the text about it', async () => {
    const match = await simulateMatch(duel({ players: { max: 3 } }));
    await match.join({ name: ` <b>\u202eEve\n${'!'.repeat(99)}` });
    await match.step(10);
    expect(roster(match)[2]).toBe(`<b>Eve${'!'.repeat(18)}`);
  });
});

test('commands arrive once each, in order', async () => {
  const match = await simulateMatch(duel(), { roundTrip: 200, jitter: 50 });
  for (const text of ['a', 'b', 'c']) match.clients[1].local.localPlayers[0].send(Say, { text });
  await match.step(40);
  for (const { world } of [match, ...match.clients])
    expect(world.resource(Duel).said).toEqual(['1: a', '1: b', '1: c']);
});

test('a correction glides in the picture, while the rules have the true place', async () => {
  const match = await simulateMatch(duel(), { roundTrip: 250 });
  const [mover, watcher] = match.clients;
  mover.hold('KeyW');
  const [ruled, shown] = [[0], [0]];
  for (let i = 0; i < 70; i++) {
    await match.step();
    ruled.push(yOf(watcher.world, 0));
    shown.push(yOf(watcher.local, 0));
  }
  const longestStep = (ys) => Math.max(...ys.slice(1).map((y, i) => Math.abs(y - ys[i])));
  // A ship moves 5 units in a tick.
  expect(longestStep(ruled)).toBeGreaterThan(50);
  expect(longestStep(shown)).toBeLessThan(longestStep(ruled) / 2.5);
  expect(shown.at(-1)).toBe(ruled.at(-1));
});

test('a lazy asset is ready in the same tick everywhere', async () => {
  const Ready = T.resource('MatchReady', { tick: 0 });
  const late = T.pixels({ width: 1, height: 1, data: new Uint8Array(4) }, { lazy: true });
  function fetchLate(world) {
    if (world.players.some(({ input }) => input.justPressed('tap'))) world.assets.load('late');
    if (world.assets.status('late') === 'ready') world.resource(Ready).tick ||= world.tick;
  }
  const match = await simulateMatch(duel({ assets: { late }, systems: [fetchLate] }), { roundTrip: 120 });
  match.clients[0].press('KeyT');
  await match.step(60);
  const ticks = [match, ...match.clients].map(({ world }) => world.resource(Ready).tick);
  expect(ticks[0]).toBeGreaterThan(0);
  expect(new Set(ticks).size).toBe(1);
  await allInStep(match);
});

test('a result comes with a replay that leads to it', async () => {
  const game = duel({ hitsToWin: 1 });
  const match = await simulateMatch(game, { roundTrip: 100 });
  match.clients[1].press('Space');
  await match.stepUntil(() => match.results.length, 100);
  const [{ result, tick, replay }] = match.results;
  expect(result).toEqual({ winner: 1 });
  const file = await replay();
  expect(await verifyReplay(game, file)).toMatchObject({ ticks: tick, results: [result] });
  const { world } = await (await simulate(game, { replay: file })).play();
  expect(world.get(shipOf(world, 0), Ship).hits).toBe(1);
});

test('a snapshot that took four seconds to come is not asked for again', async () => {
  const match = await simulateMatch(duel({ players: { max: 3 } }), { roundTrip: 40 });
  const describeState = vi.spyOn(match.host.authority, 'describeState');
  const late = await match.join();
  late.stall(4);
  await match.step(420);
  expect([late.net.status, describeState.mock.calls.length]).toEqual(['playing', 1]);
});
