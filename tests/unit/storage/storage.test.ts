import { stringify } from 'devalue';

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
import { StoreRequest } from '../../../src/frame/stored';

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
  expect(sim.step(2).messages(StoreRequest).map(Object.keys)).toEqual([['Kept.visits'], ['Kept.options']]);
});

test.each([
  ['Kept.best', ''],
  ['Kept.best', '[12'],
  ['Kept.best', stringify('12')],
  ['Kept.best', stringify(NaN)],
  ['Kept.options', stringify(null)],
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
  expect(sim.messages(StoreRequest)).toEqual([{ 'Kept.visits': stringify(8) }]);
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
