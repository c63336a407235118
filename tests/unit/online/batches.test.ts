// A real server puts a small world's ticks off and runs them together. A simulated one does so only when told to.
import { verifyReplay } from 'tandem-engine/server';
import { simulateMatch } from 'tandem-engine/testing';
import { expect, test, vi } from 'vitest';
import { Seen, duel, verdicts } from '../../support/duel';

async function batching(game, options) {
  const match = await simulateMatch(game, options);
  match.host.authority.options.batchMs = Infinity;
  return match;
}
const putOff = (match) => match.host.authority.closedTick - match.world.tick;

test('clients stay in step, and one who joins between batches gets the latest state', async () => {
  const match = await batching(duel({ players: { max: 3 } }), { roundTrip: 60 });
  match.clients[0].hold('KeyW');
  const lags = new Set();
  for (let i = 0; i < 40; i++) lags.add(putOff(await match.step()));
  expect(Math.max(...lags)).toBe(3);
  await match.stepUntil(() => putOff(match) === 1);
  (await match.join()).press('Space');
  expect(await verdicts(match)).toEqual(['in step', 'in step', 'in step']);
});

test('a result is reported with its players, though they leave before its tick is run', async () => {
  const game = duel({ hitsToWin: 1 });
  const match = await batching(game);
  const tokens = [];
  match.host.options.onResult = (result, tokenOf) => {
    match.results.push(result);
    tokens.push(tokenOf(0), tokenOf(1));
  };
  await match.stepUntil(() => putOff(match) === 0);
  match.clients[0].press('Space');
  await match.stepUntil(() => match.clients[0].local.resource(Seen).wins.length);
  expect(match.results).toEqual([]);
  for (const { client } of match.clients) client.leave();
  await match.step();
  expect(tokens).toEqual(['token 1', 'token 2']);
  const { results } = await verifyReplay(game, await match.results[0].replay());
  expect(results).toEqual([{ winner: 0 }]);
});

test('an error in a tick that was put off ends the match once', async () => {
  let failsAt = Infinity;
  const fail = (world) => {
    if (world.tick === failsAt && world === match.world) throw new Error('Out of order.');
  };
  const match = await batching(duel({ systems: [fail] }));
  const onEnd = vi.spyOn(match.host.options, 'onEnd');
  await match.stepUntil(() => putOff(match) === 1);
  failsAt = match.world.tick + 1;
  match.clients[0].client.leave();
  await expect(match.step(2)).rejects.toThrow('Out of order.');
  expect(onEnd).toHaveBeenCalledOnce();
});
