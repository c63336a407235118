import * as bitecs from 'bitecs';
import fc from 'fast-check';
import { Random, and, not, or, tag } from 'tandem-engine';
import { expect, test } from 'vitest';
import { smallSim, smallWorld } from './small-world';

const TAGS = Array.from({ length: 70 }, (_, i) => tag(`Tag${i}`));
// On both sides of the places where bitECS starts a new 31-bit mask.
const USED = [0, 30, 31, 32, 61, 62, 69].map((i) => TAGS[i]);
const [A, B] = USED;
const COMBINE = { and, or, not };

function randomTerm(random, depth) {
  if (!depth || random.chance(0.4)) {
    const component = random.pick(USED);
    return { term: component, matches: (tags) => tags.has(component) };
  }
  const kind = random.pick(['and', 'or', 'not']);
  const parts = Array.from({ length: random.int(0, 3) }, () => randomTerm(random, depth - 1));
  const matches = (tags) => {
    const count = parts.filter((part) => part.matches(tags)).length;
    return { and: count === parts.length, or: count > 0, not: count === 0 }[kind];
  };
  return { term: COMBINE[kind](...parts.map((part) => part.term)), matches };
}

function churn(world, model, random) {
  const e = model.size ? random.pick([...model.keys()]) : 0;
  const component = random.pick(USED);
  const action = e ? random.weighted(['spawn', 'despawn', 'add', 'remove'], [3, 2, 2, 2]) : 'spawn';
  if (action === 'spawn') {
    const tags = USED.filter(() => random.chance(0.4));
    model.set(world.spawn(...tags), new Set(tags));
  } else if (action === 'despawn') {
    world.despawn(e);
    model.delete(e);
  } else {
    world[action](e, component);
    model.get(e)[action === 'add' ? 'add' : 'delete'](component);
  }
}

const ascending = (ids) => [...ids].sort((a, b) => a - b);
const select = (model, matches) => ascending([...model.keys()].filter((e) => matches(model.get(e))));
const forSeeds = (run) =>
  fc.assert(
    fc.asyncProperty(fc.nat(), (seed) => run(new Random(seed))),
    { numRuns: 12 },
  );

test('queries match a plain model, ascending, and arrays hold still while a system has them', () =>
  forSeeds(async (random) => {
    const model = new Map();
    const queries = Array.from({ length: 10 }, (_, i) =>
      Array.from({ length: i % 4 }, () => randomTerm(random, 3)),
    );
    const check = (world) => {
      const held = [];
      for (let i = 0; i < 30; i++) {
        churn(world, model, random);
        const parts = random.pick(queries);
        const expected = select(model, (tags) => parts.every((part) => part.matches(tags)));
        held.push([world.query(...parts.map((part) => part.term)), expected]);
      }
      expect(held.map(([found]) => found.join())).toEqual(held.map(([, expected]) => expected.join()));
    };
    const sim = await smallSim({ capacity: 1000, setup: (world) => world.query(...TAGS), systems: [check] });
    sim.step(30);
    expect(sim.world.entityCount).toBe(model.size);
  }));

test("bitECS's hasComponent, query and observe agree, also after a restore", () =>
  forSeeds(async (random) => {
    const sim = await smallSim({ capacity: 1000, setup: (world) => world.query(...TAGS) });
    const { world } = sim;
    const last = USED.at(-1);
    const observed = new Set();
    bitecs.observe(world, bitecs.onAdd(A, last), (e) => void observed.add(e));
    bitecs.observe(world, bitecs.onRemove(A, last), (e) => void observed.delete(e));
    const compare = () => {
      expect(ascending(bitecs.getAllEntities(world))).toEqual(world.query());
      expect(ascending(bitecs.query(world, [A, last]))).toEqual(world.query(A, last));
      expect(ascending(bitecs.query(world, [B, bitecs.Not(last)]))).toEqual(world.query(B, not(last)));
      expect(ascending(observed)).toEqual(world.query(A, last));
      for (const e of world.query())
        expect(new Set(bitecs.getEntityComponents(world, e))).toEqual(
          new Set(USED.filter((c) => world.has(e, c))),
        );
      for (const c of USED)
        expect(world.query().filter((e) => bitecs.hasComponent(world, e, c))).toEqual(world.query(c));
    };
    const model = new Map();
    let snapshot;
    for (let round = 0; round < 10; round++) {
      for (let i = 0; i < 25; i++) churn(world, model, random);
      compare();
      if (round === 4) snapshot = sim.snapshot();
      sim.step();
    }
    sim.restore(snapshot);
    compare();
  }));

test('a loop that spawns, despawns and queries visits exactly the entities that it began with', async () => {
  const visits = [];
  const replace = (world) => {
    for (const e of world.query(A)) {
      world.despawn(e);
      world.spawn(A);
      visits.push([e, world.query(A).length]);
    }
  };
  const sim = await smallSim({ systems: [replace] });
  const first = Array.from({ length: 100 }, () => sim.world.spawn(A));
  const kept = sim.world.query(A);
  sim.step();
  expect(visits).toEqual(first.map((e) => [e, 100]));
  sim.step(3);
  expect(kept).toEqual(first);
});

test('an unchanged query is cached, and a wrong one explained', async () => {
  const world = await smallWorld();
  const e = world.spawn(A);
  const before = world.query(A, not(B));
  world.spawn();
  expect(world.query(A, not(B))).toBe(before);
  expect(world.single(A)).toBe(e);
  expect(() => world.single(B, not(A))).toThrow('world.single(Tag30, not(Tag0)) found 0 entities');
  expect(() => world.query(A())).toThrow('without calling them');
});
