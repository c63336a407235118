import fc from 'fast-check';
import { type Entity, bool, childOf, component, data, defineGame, f32, f64 } from 'tandem-engine';
import { HierarchyWalk, TableWatch } from 'tandem-engine/extend';
import { simulate } from 'tandem-engine/testing';
import { expect, it } from 'vitest';

const Thing = component('Thing', { single: f32(), double: f64(), flag: bool(), list: data([0]) });
const emptyWorld = async () => (await simulate(defineGame({ capacity: 40 }))).world;

it('a TableWatch reports each change to a watched entity in its range, once', async () => {
  const world = await emptyWorld();
  for (let i = 0; i < 40; i++) world.spawn(Thing);
  const { single, double, flag, list } = world.columns(Thing);
  const changes = [
    (e: number) => (single[e] = Number.isNaN(single[e]) ? 1 : NaN),
    (e: number) => (double[e] += 1e-12),
    (e: number) => (flag[e] ^= 1),
    (e: number) => list[e][0]++,
  ];
  const id = fc.integer({ min: 1, max: 40 });
  const ids = fc.uniqueArray(id, { maxLength: 12 });
  const watch = new TableWatch(world.table(Thing));
  const compare = (from?: number, to?: number) => {
    const found: number[] = [];
    watch.compare((entity) => found.push(entity), from, to);
    return found.sort((a, b) => a - b);
  };
  const property = fc.property(ids, ids, id, fc.nat(), (skipped, changed, split, kind) => {
    const watched = world.query(Thing).filter((e) => !skipped.includes(e));
    watch.clear();
    watched.forEach((e) => watch.add(e));
    compare();
    changed.forEach((e) => changes[(e + kind) % changes.length](e));
    const expected = watched.filter((e) => changed.includes(e));
    expect(compare(split)).toEqual(expected.filter((e) => e >= split));
    expect(compare(0, split)).toEqual(expected.filter((e) => e < split));
    expect(compare()).toEqual([]);
  });
  fc.assert(property);
});

it('a HierarchyWalk visits parents first, and nobody twice until it forgets', async () => {
  const world = await emptyWorld();
  const root = world.spawn();
  const middle = world.spawn(childOf(root));
  const [left, right] = [0, 1].map(() => world.spawn(childOf(middle)));
  const walk = new HierarchyWalk(world);
  const visit = (entity: Entity) => {
    const visited = [];
    for (let e = walk.to(entity); e; e = walk.next()) visited.push(e);
    return visited;
  };
  expect([left, right, middle].map(visit)).toEqual([[root, middle, left], [right], []]);
  walk.forget();
  expect(visit(right)).toEqual([root, middle, right]);
});
