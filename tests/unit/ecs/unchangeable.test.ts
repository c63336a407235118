import { Transform, Velocity, childOf, defineGame, fileAsset, pixels } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';

const three = (world) => [1, 2, 3].forEach((x) => world.spawn(Transform({ x })));
const start = (game) => simulate(defineGame({ capacity: 16, setup: three, ...game }));

test.each(['reverse', 'sort', 'pop', 'shift', 'splice', 'push', 'unshift', 'fill', 'copyWithin'])(
  "a query's %s() is refused, and later queries are right",
  async (method) => {
    const { world } = await start();
    expect(() => world.query(Transform)[method]()).toThrow(`${method}() would change the array`);
    expect(world.query(Transform)).toEqual([1, 2, 3]);
    expect(world.query(Transform).map(Number).reverse()).toEqual([3, 2, 1]);
  },
);

test.each([(found) => ([found[0], found[1]] = [found[1], found[0]]), (found) => (found.length = 1)])(
  'a system that assigns to a query is named',
  async (change) => {
    const sim = await start({
      systems: [{ name: 'shuffle', run: (world) => change(world.query(Transform)) }],
    });
    expect(() => sim.step()).toThrow(/"shuffle" threw .* wrote to the array that world.query\(\) shares/);
    expect(sim.world.query(Transform)).toEqual([1, 2, 3]);
  },
);

test.each([
  ['a bad value', (world) => world.set(1, Transform, { x: 9, y: 'up' })],
  ['an unknown field', (world) => world.set(1, Transform, { x: 9, up: 1 })],
  ['a teleport', (world) => world.teleport(1, { x: 9, y: 'up' })],
  ['a later part', (world) => world.add(1, Transform({ x: 9 }), childOf(2), Velocity({ x: 'fast' }))],
  ['a later parent', (world) => world.add(1, Velocity, childOf(1))],
  ['a load', (world) => world.assets.load('lazy', 'unknown')],
  ['a release', (world) => world.assets.release('eager', 'unknown')],
])('a call that is refused for %s changes nothing', async (_, call) => {
  const dot = (lazy) => pixels({ width: 1, height: 1, data: new Uint8Array(4) }, { lazy });
  const sim = await start({ assets: { lazy: dot(true), eager: dot(false) } });
  const before = sim.hash();
  expect(() => call(sim.world)).toThrow();
  expect(sim.hash()).toBe(before);
});

test.each([
  ['a property', (level) => (level.name = 'two'), 'read-only too'],
  ['a new property', (level) => (level.more = 1), 'read-only too'],
  ['a nested list', (level) => level.rows[0].push(1), 'read-only too'],
  ['a Map', (level) => level.doors.clear(), 'cannot change'],
  ['what a Map holds', (level) => (level.doors.get('a').open = true), 'read-only too'],
  ['a typed array', (level) => level.heights[2]++, 'typed array in the asset "level"'],
])("a write to %s in an asset's value is an error", async (_, write, message) => {
  const level = fileAsset('level', new Uint8Array(1), {}, async () => ({
    name: 'one',
    rows: [[0]],
    doors: new Map([['a', { open: false }]]),
    heights: new Float32Array(9),
  }));
  const sim = await start({ assets: { level }, systems: [(world) => write(world.assets.get(level))] });
  expect(() => sim.step()).toThrow(message);
});

test('a setup that uses up its parameters is replayed from the whole ones', async () => {
  const setup = (world, { deck }) => world.spawn(Transform({ x: deck.pop() }));
  const game = defineGame({ params: { deck: [1, 2] }, setup });
  const sim = (await simulate(game)).step();
  expect((await (await simulate(game, { replay: await sim.saveReplay() })).play()).hash()).toBe(sim.hash());
});
