import { defineGame, reportResult, resource } from 'tandem-engine';
import { verifyReplay } from 'tandem-engine/server';
import { simulate, simulateMatch } from 'tandem-engine/testing';
import { expect, test } from 'vitest';

const Seen = resource('SeenOnline', { inSetup: false, ticks: 0 });
const game = defineGame({
  capacity: 8,
  players: { max: 2 },
  setup: (world) => (world.resource(Seen).inSetup = world.isOnline),
  systems: [
    function count(world) {
      if (world.isOnline) world.resource(Seen).ticks++;
      if (world.tick === 70) reportResult(world, 'over');
    },
  ],
  local: { players: [{}, {}] },
});
const read = (world) => ({ ...world.resource(Seen) });
const ONLINE = { inSetup: true, ticks: 70 };

async function playMatch() {
  const match = await simulateMatch(game, { players: 1, roundTrip: 60 });
  await match.step(30);
  await match.join({ spectate: true });
  await match.stepUntil(() => match.results.length, 200);
  return { match, replay: await match.results[0].replay() };
}

test('the server, a player, a latecomer and the replay all know that a match is online', async () => {
  const { match, replay } = await playMatch();
  for (const { world } of [match, ...match.clients])
    expect(read(world)).toEqual({ inSetup: true, ticks: world.tick });
  for (const { local, desyncs } of match.clients) expect([local.isOnline, desyncs]).toEqual([true, []]);

  const sim = await (await simulate(game, { replay })).play();
  expect(read(sim.world)).toEqual(ONLINE);
  expect(read((await sim.seek(3)).world)).toEqual({ inSetup: true, ticks: 3 });
  expect((await verifyReplay(game, replay, { read, online: true })).value).toEqual(ONLINE);
  await expect(verifyReplay(game, replay, { online: false })).rejects.toThrow('it is of an online match');
});

test('two on a couch from the first tick are not online', async () => {
  const replay = await (await simulate(game)).step(5).saveReplay();
  expect((await verifyReplay(game, replay, { read })).value).toEqual({ inSetup: false, ticks: 0 });
  await expect(verifyReplay(game, replay, { online: true })).rejects.toThrow('it is not of an online match');
});

test('a save of a match is offline as soon as it is loaded, and so is the replay of what follows', async () => {
  const watched = await (await simulate(game, { replay: (await playMatch()).replay })).play();
  const [save, hash] = [await watched.save(), watched.hash()];
  for (const sim of [await simulate(game), watched]) {
    await sim.load(save);
    expect([sim.world.isOnline, sim.local.isOnline, sim.hash()]).toEqual([false, false, hash]);
    const again = await simulate(game, { replay: await sim.step(5).saveReplay() });
    expect(read((await again.play()).world)).toEqual(ONLINE);
  }
});
