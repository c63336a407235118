import * as T from 'tandem-engine';
import { verifyReplay } from 'tandem-engine/server';
import { storage } from 'tandem-engine/storage';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { decodeReplay, encodeReplay } from '../../../src/formats/replay-file';
import { Say, duel } from '../../support/duel';

const Score = T.resource('VerifiedScore', { points: 0 });
const Bonus = T.event('VerifiedBonus');
const clicker = (worth = 1) =>
  T.defineGame({
    capacity: 8,
    actions: { tap: ['Space'] },
    params: { boost: 1 },
    setup: (world, { boost }) => (world.resource(Score).points = boost - 1),
    systems: [
      function count(world) {
        if (world.input.justPressed('tap')) world.resource(Score).points += worth;
        world.resource(Score).points += 100 * world.events(Bonus).length;
        if (world.tick === 90) T.reportResult(world, world.resource(Score).points);
      },
    ],
  });
const game = clicker();
const read = (world) => world.resource(Score).points;

async function record({ version = game, cheat = () => {}, ...options } = {}) {
  const sim = await simulate(version, { seed: 7, ...options });
  await cheat(sim.press('Space').step(30));
  return sim.press('Space').step(90).saveReplay();
}

test('an honest run gives its score', async () => {
  expect(await verifyReplay(game, await record(), { read, seed: 7 })).toEqual({
    seed: 7,
    ticks: 120,
    players: 0,
    results: [2],
    value: 2,
  });
});

test.each([
  ['a changed game', { version: clicker(50) }, {}, /diverge|differ/],
  ['a forged event', { cheat: (sim) => sim.send(Bonus) }, {}, 'the message "VerifiedBonus"'],
  [
    'an edited save',
    { cheat: async (sim) => sim.load(await ((sim.world.resource(Score).points = 99), sim.save())) },
    {},
    'saved state',
  ],
  ['other parameters', { params: { boost: 9 } }, {}, 'parameter "boost"'],
  [
    'a crowd of fingers',
    { cheat: (sim) => Array.from({ length: 70 }, (_, i) => sim.touch({ x: i, y: 0 }, i)) },
    {},
    'over 64 pointers',
  ],
  [
    'a flood in one tick',
    { cheat: (sim) => Array.from({ length: 2100 }, () => sim.press('Space')) },
    {},
    'events in one tick',
  ],
  ['another seed', {}, { seed: 8 }, 'must have 8'],
  ['too long a run', {}, { maxGameSeconds: 1 }, 'limit of 1 seconds'],
  ['too large a file', {}, { maxMegabytes: 0.0001 }, /large|limit|over/],
  ['too slow a run', {}, { timeout: 0 }, 'took over 0 seconds'],
])('%s is refused', async (_, recorded, options, reason) => {
  await expect(verifyReplay(game, await record(recorded), options)).rejects.toThrow(reason);
});

test('a message that the page really sends can be allowed', async () => {
  const file = await record({ cheat: (sim) => sim.send(Bonus) });
  expect(await verifyReplay(game, file, { read, messages: [Bonus] })).toMatchObject({ value: 102 });
});

test('what the browser had stored counts only if it is trusted', async () => {
  const keeping = { ...game, plugins: [storage({ keep: [Score] })] };
  const stored = { values: {}, complete: true, works: true };
  const file = await record({ version: keeping, params: { stored } });
  await expect(verifyReplay(keeping, file)).rejects.toThrow('what storage() read from the browser');
  expect(await verifyReplay(keeping, file, { read, trustsStorage: true })).toMatchObject({ value: 2 });
});

test('a file that is cut short is refused', async () => {
  await expect(verifyReplay(game, (await record()).slice(0, -9))).rejects.toThrow(/replay/);
});

test('more commands than a server would take are refused', async () => {
  const sim = (await simulate(duel())).step(10);
  const recording = await decodeReplay(await sim.saveReplay());
  const flood = (count) => {
    const events = Array(count).fill({ type: 'command', player: 0, name: Say.name, json: '{}' });
    return encodeReplay({
      ...recording,
      events: [...recording.events, ...events],
      ticks: [...recording.ticks, ...events.map(() => 10)],
      checks: [],
    });
  };
  expect(await verifyReplay(duel(), await flood(5))).toMatchObject({ ticks: 10 });
  await expect(verifyReplay(duel(), await flood(2000))).rejects.toThrow('commands a second');
});
