import { readFileSync } from 'node:fs';
import { Circle, Transform, defineGame, pixels } from 'tandem-engine';
import { scenes } from 'tandem-engine/scenes';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import manifest from '../../../package.json';
import pong from '../../../sandbox/pong/game';
import { ENGINE_VERSION } from '../../../src/frame/version';
import { createGame } from '../../fixtures/formats/every-plugin/spatial';
import firstGame from '../../fixtures/formats/game';

const fixture = (name) => readFileSync(new URL(`../../fixtures/formats/${name}`, import.meta.url));

/** A game that uses the engine's components alone, so that only its names tell it from another. */
const gameWith = (actions, systems, more = {}) =>
  defineGame({
    capacity: 16,
    actions: Object.fromEntries(actions.map((name) => [name, ['Space']])),
    systems: systems.map((name) => ({ name, run() {} })),
    setup: (world) => world.spawn(Circle),
    ...more,
  });
const golf = gameWith(['swing', 'aim'], ['flyBall', 'sinkBall']);

async function filesOf(game) {
  const sim = (await simulate(game)).step(5);
  return { save: await sim.save(), replay: await sim.saveReplay() };
}
const refusalOf = (opening) =>
  opening.then(
    () => 'opened',
    ({ code, message }) => `${code}: ${message}`,
  );

test.each([
  ['shares nothing', gameWith(['cast'], ['reelIn', 'bite'])],
  ['shares one common word', gameWith(['aim', 'fire', 'reload'], ['moveBullets'])],
  ['has only scenes', gameWith([], [], { plugins: [scenes({ title: {}, harbour: {} })] })],
])('the files of an unnamed game are refused by one that %s', async (_, other) => {
  const { save, replay } = await filesOf(golf);
  const sim = (await simulate(other)).step(9);
  const before = sim.hash();
  expect(await refusalOf(sim.load(save))).toMatch(/^file: .* another game, which has the action swing/);
  expect(sim.hash()).toBe(before);
  expect(await refusalOf(simulate(other, { replay }))).toMatch(/^file: .* another game/);
});

test.each([
  ['has grown fivefold', gameWith(['swing', 'aim', ...'abcdefgh'], ['flyBall', 'sinkBall', 'wind', 'rain'])],
  ['has shrunk', gameWith(['swing'], [])],
  ['has renamed half', gameWith(['swing', 'turn'], ['flyBall', 'holeOut'])],
  ['was minified', gameWith(['swing', 'aim'], ['e', 'tt'])],
  ['has taken a name', { ...golf, saves: { name: 'golf' } }],
])('a version that %s opens them', async (_, later) => {
  const { save, replay } = await filesOf(golf);
  expect((await (await simulate(later)).load(save)).world.tick).toBe(5);
  expect((await (await simulate(later, { replay })).play()).world.tick).toBe(5);
});

test('a name decides, whatever else the games share', async () => {
  const { save, replay } = await filesOf({ ...golf, saves: { name: 'golf' } });
  const rewritten = gameWith(['cast'], ['reelIn', 'bite'], { saves: { name: 'golf' } });
  await (await simulate(rewritten)).load(save);
  const sequel = { ...golf, saves: { name: 'golf 2' } };
  expect(await refusalOf(simulate(sequel, { replay }))).toMatch('belongs to the game "golf"');
});

test('a migration reaches the saves of a game that was rewritten', async () => {
  const rewritten = gameWith(['cast'], ['reelIn', 'bite'], { saves: { version: 2, migrate() {} } });
  expect((await (await simulate(rewritten)).load((await filesOf(golf)).save)).world.tick).toBe(5);
});

test("another game's files from version 0.1.0 are refused too", async () => {
  for (const name of ['v1.replay', 'every-plugin/flat-v1.replay']) {
    expect(await refusalOf(simulate(pong, { replay: fixture(name) }))).toMatch(/^file: .* another game/);
  }
  const sim = await simulate(golf);
  expect(await refusalOf(sim.load(fixture('every-plugin/flat-v1-1.save')))).toMatch('another game');
});

test('a replay that diverges under another version of the engine says so', async () => {
  const sim = await simulate(createGame(), { replay: fixture('every-plugin/spatial-v1.replay') });
  expect(sim.changes).toEqual([`the engine, from version 0.1.0 to ${manifest.version}`]);
  sim.world.set(sim.world.query(Transform)[0], Transform, { y: -1 });
  expect(await refusalOf(sim.play())).toMatch(
    /^diverged: .*the engine, from version 0.1.0.*with Tandem 0.1.0/,
  );
  expect(ENGINE_VERSION).toBe(manifest.version);
});

test('a replay from this version blames no engine', async () => {
  const { replay } = await filesOf(firstGame);
  const assets = { ...firstGame.assets, plain: pixels({ width: 1, height: 1, data: new Uint8Array(4) }) };
  expect((await simulate({ ...firstGame, assets }, { replay })).changes).toEqual(['the asset "plain"']);
});
