// Random games that mix every plugin, played online. MIXED_MATCHES sets how many, and MIXED_TICKS how long.
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { verdicts } from '../support/duel';
import { Log } from '../support/mixed-game/features';
import { mixedOnlineGame, playMixedMatch } from '../support/mixed-game/online';

const FIRST_SEED = Number(process.env.PROPERTY_SEED ?? 1);
const PLAYERS = [2, 3, 5, 16];
const ticks = Number(process.env.MIXED_TICKS ?? 120);
const cases = Array.from({ length: Number(process.env.MIXED_MATCHES ?? 4) }, (_, i) => [
  FIRST_SEED + i,
  PLAYERS[i % PLAYERS.length],
]);

test.each(cases)("in game %i, each of %i clients has the server's confirmed hash", async (seed, players) => {
  const match = await playMixedMatch(seed, { players, ticks });
  const found = await verdicts(match);
  expect(match.clients.flatMap(({ desyncs }) => desyncs.map(({ error }) => error.message))).toEqual([]);
  expect(found).toEqual(Array(players).fill('in step'));
  expect(match.clients.some(({ net }) => net.rollbacks > 5)).toBe(true);
  expect(match.world.resource(Log).onlineTicks).toBe(match.world.tick);

  // A replay is the same work whatever the number of players. It throws where it differs from the match.
  if (players > 2) return;
  const replay = await simulate(mixedOnlineGame(seed), { replay: await match.clients[0].saveReplay() });
  const { world } = await replay.play();
  expect(world.resource(Log).onlineTicks).toBe(world.tick);
});
