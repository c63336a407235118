import { stringify } from 'devalue';
import fc from 'fast-check';
import { Bindings, Volumes, data, defineGame, entity, resource } from 'tandem-engine';
import {
  HighScores,
  StorageStatus,
  highScores,
  nextVisit,
  recordScore,
  storage,
} from 'tandem-engine/storage';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import { StoreRequest } from '../../../src/frame/features/stored';
import { fromText } from '../../../src/systems/storage/stored-text';

const Kept = resource('Kept', { visits: 0, best: Infinity, options: data({ hard: false, slots: [0] }) });
const game = defineGame({
  actions: { jump: ['Space'] },
  plugins: [storage({ keep: [Kept, Volumes, Bindings, HighScores] })],
  setup: (world) => world.resource(Kept).visits++,
});
const visit = (values) => simulate(game, { params: { stored: { values, works: true } } });

test('the next visit has the values in its setup, and so does its replay', async () => {
  const { world } = await simulate(game);
  world.input.rebind('jump', ['KeyJ']);
  recordScore(world, 'one', 5, { name: '<b>' });
  const next = await simulate(game, { params: nextVisit(world) });
  expect(next.world.resource(Kept)).toMatchObject({ visits: 2, best: Infinity });
  expect(highScores(next.world, 'one')).toEqual([{ score: 5, name: '<b>' }]);
  expect(next.press('KeyJ').step().world.input.justPressed('jump')).toBe(true);
  const replay = await simulate(game, { replay: await next.saveReplay() });
  expect([(await replay.play()).hash(), replay.changes]).toEqual([next.hash(), []]);
});

test('only fields that change are stored, once, also when changed in place', async () => {
  const sim = (await simulate(game)).step(2);
  sim.world.resource(Kept).options.slots.push(1);
  expect(
    sim
      .step(2)
      .messages(StoreRequest)
      .map(({ values }) => Object.keys(values)),
  ).toEqual([['Kept.visits'], ['Kept.options']]);
});

test.each([
  ['Kept.best', ''],
  ['Kept.best', '[12'],
  ['Kept.best', stringify('12')],
  ['Kept.best', stringify(NaN)],
  ['Kept.options', stringify('none')],
  ['Kept.options', '{"value":7}'],
  ['Kept.options', stringify({ slots: ['x'] })],
  ['Kept.options', stringify({ extra: new Date(0) })],
  ['Volumes.music', stringify(-1)],
  ['Bindings.changed', stringify({ jump: ['Spce'] })],
  ['HighScores.tables', stringify(new Map([['one', [null]]]))],
])('a damaged %s (%s) takes its default, spares the rest, and is not overwritten', async (key, text) => {
  const sim = (await visit({ [key]: text, 'Kept.visits': stringify(7) })).step();
  const clean = (await visit({ 'Kept.visits': stringify(7) })).step();
  expect(nextVisit(sim.world)).toEqual(nextVisit(clean.world));
  expect(sim.world.resource(StorageStatus).damaged).toEqual([key]);
  expect(sim.messages(StoreRequest)).toEqual([{ tick: 1, values: { 'Kept.visits': stringify(8) } }]);
});

test("an older version's values gain new keys, and its lost actions and fields are passed over", async () => {
  const { world } = await visit({
    'Kept.options': stringify({ hard: true }),
    'Kept.gone': stringify(1),
    'Bindings.changed': stringify({ dash: ['KeyX'] }),
  });
  expect(world.resource(Kept).options).toEqual({ hard: true, slots: [0] });
  expect([world.input.boundControls, world.resource(StorageStatus).damaged]).toEqual([['Space'], []]);
});

test('a table keeps the best scores in order, and the earlier of equals ahead', async () => {
  const { world } = await simulate(game);
  const places = [30, 10, 30, 40, 20].map((time, i) =>
    recordScore(world, 't', time, { best: 'lowest', size: 3, name: `${i}` }),
  );
  expect(places).toEqual([1, 1, 3, 0, 2]);
  expect(highScores(world, 't').map(({ name }) => name)).toEqual(['1', '4', '0']);
  expect(() => recordScore(world, 't', NaN)).toThrow(/finite number/);
});

test('an entity cannot be kept', () => {
  expect(() => storage({ keep: [resource('Pick', { hero: entity() })] })).toThrow(/Pick.hero is an entity/);
});

/** Stores a value under one default, and returns what a visit under another finds. */
async function revisit(initial, value, laterInitial = initial) {
  const [first, second] = [initial, laterInitial].map((model) => {
    const Progress = resource('Progress', { value: data(model) });
    return { Progress, game: defineGame({ capacity: 1, plugins: [storage({ keep: [Progress] })] }) };
  });
  const sim = await simulate(first.game);
  sim.world.resource(first.Progress).value = value;
  const { values } = sim.step().messages(StoreRequest)[0] ?? { values: {} };
  const { world } = await simulate(second.game, { params: { stored: { values } } });
  return world.resource(StorageStatus).damaged.length ? 'damaged' : world.resource(second.Progress).value;
}

const withHole = Object.assign([], { 1: 3 });
const sword = { id: 'sword', damage: 5 };
const potion = { id: 'potion', heals: 3 };

test.each([
  ['a list with a hole', { stars: [] }, { stars: withHole }],
  ['null', { weapon: 'stick' }, { weapon: null }],
  ['null for the whole field', sword, null],
  ['a deleted key', { potion: 3, gold: 0 }, { gold: 0 }],
  ['a second kind of item', [sword], [sword, potion]],
  ['only the second kind', [sword], [potion]],
  ['another type', { best: false }, { best: 12 }],
  ['NaN', { ratio: 1 }, { ratio: NaN }],
])('%s comes back equal', async (_, initial, value) => {
  expect(await revisit(initial, value)).toStrictEqual(value);
});

test('any plain data comes back equal under any default', () => {
  const key = fc.constantFrom('a', 'b', 'c');
  const anything = fc.anything({ key, maxDepth: 3, withMap: true, withSet: true, withSparseArray: true });
  return fc.assert(
    fc.asyncProperty(anything, anything, async (initial, value) => {
      expect(await revisit({ it: initial }, { it: value })).toEqual({ it: value });
    }),
  );
});

test('a later version adds its new keys, and leaves what play has changed', async () => {
  const before = { potion: 3, weapon: 'stick', bag: [sword] };
  const later = { ...before, level: 1, bag: [{ ...sword, weight: 2 }] };
  expect(await revisit(before, { weapon: null, bag: [{ id: 'axe' }] }, later)).toEqual({
    weapon: null,
    level: 1,
    bag: [{ id: 'axe', weight: 2 }],
  });
  expect(await revisit(before, { weapon: 'axe' }, { weapon: 0 })).toBe('damaged');
});

test.each([
  [{ stars: [] }, { stars: withHole }],
  [{ weapon: 'stick' }, { weapon: null }],
  [[sword], [sword, potion]],
])('what version 0.1.0 stored under the default %j comes back', (initial, value) => {
  expect(fromText(stringify(value), initial)).toStrictEqual(value);
});
