import fc from 'fast-check';
import { Transform, data, defineGame, event, resource } from 'tandem-engine';
import {
  animate,
  isSequenceRunning,
  motion,
  parallel,
  repeat,
  skipSequence,
  thenEmit,
  thenSet,
  tweenBy,
  tweenTo,
  unlessSkipped,
  wait,
  waitFor,
  waitUntil,
} from 'tandem-engine/motion';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';

const Go = event('CutsceneGo');
const Mark = event('CutsceneMark');
const Notes = resource('CutsceneNotes', { open: false, level: 0, marks: data([]) });
const mark = (name) => thenEmit(Mark, name);
const linear = (seconds) => ({ seconds, ease: 'linear' });
const CONDITIONS = { open: (world) => world.resource(Notes).open, gone: (_, entity) => !entity };

function noteMarks(world) {
  for (const name of world.events(Mark)) world.resource(Notes).marks.push(`${name}@${world.tick}`);
}
const gameOf = (conditions = CONDITIONS, systems = []) =>
  defineGame({
    capacity: 16,
    tickRate: 10,
    plugins: [motion({ conditions })],
    systems: [...systems, { run: noteMarks, stage: 'late' }],
  });
const marksOf = ({ world }) => world.resource(Notes).marks;

async function play(steps, options) {
  const sim = await simulate(gameOf());
  const { world } = sim;
  const actor = world.spawn(Transform);
  const id = animate(world, actor, steps, options);
  const go = (...payloads) => (payloads.forEach((payload) => world.emit(Go, payload)), sim.step());
  return { sim, world, actor, id, go };
}

test('a wait ends with the first event that matches', async () => {
  const { sim, world, id, go } = await play([
    waitFor(Go, { matching: { who: 'king' } }),
    mark('a'),
    waitFor(Go, { matching: 0 }),
    mark('b'),
  ]);
  go({ who: 'page' }, null, 0).step(3);
  go({ who: 'king', says: 'Come' });
  go(1);
  go(0);
  expect([marksOf(sim), isSequenceRunning(world, id)]).toEqual([['a@5', 'b@7'], false]);
});

test.each(['update', 'late'])(
  'events from before a wait do not count, and those just after do, in the stage %s',
  async (stage) => {
    function run(world) {
      if (world.tick === 1) world.emit(Go, 1);
      if (world.tick !== 2) return;
      world.emit(Go, 1);
      for (const matching of [1, 2]) animate(world, null, [waitFor(Go, { matching }), mark(matching)]);
      world.emit(Go, 2);
    }
    const game = gameOf(CONDITIONS, [{ run, stage }]);
    const sim = await (await simulate(game)).load(await (await simulate(game)).step(2).save());
    expect(marksOf(sim.step(3))).toEqual([stage === 'late' ? '2@3' : '2@2']);
  },
);

test('waits in a row count the events of one tick, in each branch and round', async () => {
  const counted = await play(
    parallel([repeat(3, waitFor(Go)), mark('three')], [repeat(2, waitFor(Go)), mark('two')]),
  );
  counted.go(1, 1);
  expect(marksOf(counted.go(1))).toEqual(['two@1', 'three@2']);
  const looped = await play([waitFor(Go), mark('a')], { loop: true });
  looped.go(1, 1);
  expect(marksOf(looped.go(1).step(2))).toEqual(['a@1', 'a@1', 'a@2']);
});

test('a condition that holds takes no time, and a loop of such runs once a tick', async () => {
  const { sim, world, id } = await play([waitUntil('open'), mark('a'), waitUntil('open'), mark('b')], {
    loop: true,
  });
  sim.step(2).world.resource(Notes).open = true;
  sim.step();
  expect(marksOf(sim).slice(0, 2)).toEqual(['a@3', 'b@3']);
  expect(marksOf(sim.step()).filter((one) => one.endsWith('@4'))).toEqual(['a@4', 'b@4']);
  skipSequence(world, id);
  expect(isSequenceRunning(world, id)).toBe(false);
});

test("a condition gets the step's entity, and a timeout ends a wait only once", async () => {
  const { sim, world, actor, go } = await play([
    waitFor(Go, { timeout: 0.5 }),
    mark('early'),
    waitFor(Go, { timeout: 0.6 }),
    mark('late'),
  ]);
  const other = world.spawn();
  animate(world, actor, [waitUntil('gone', { entity: other }), mark('gone')]);
  go(1).step().world.despawn(other);
  expect(marksOf(sim.step(10))).toEqual(['early@1', 'gone@3', 'late@6']);
});

test('a wait holds up only its own branch', async () => {
  const { sim, world, actor, go } = await play([
    parallel(tweenTo(Transform, { x: 10 }, linear(1)), [
      waitFor(Go),
      tweenBy(Transform, { y: 8 }, linear(0.8)),
    ]),
    mark('end'),
  ]);
  expect(sim.step(5).world.get(actor, Transform)).toMatchObject({ x: 5, y: 0 });
  go(1);
  expect(world.get(actor, Transform)).toMatchObject({ x: 6, y: 1 });
  expect(marksOf(sim.step(20))).toEqual(['end@13']);
});

test('a skip leaves out what is for show, and stops at a choice', async () => {
  const { sim, world, actor, id, go } = await play([
    unlessSkipped(mark('line'), waitFor(Go, { skippable: false }), mark('unseen')),
    tweenTo(Transform, { x: 10 }, linear(5)),
    waitUntil('open'),
    mark('ask'),
    waitFor(Go, { skippable: false }),
    wait(0.2),
    mark('answer'),
    waitFor(Go),
    thenSet(Transform, { y: 3 }),
  ]);
  for (let i = 0; i < 2; i++) skipSequence(sim.step().world, id);
  expect(world.get(actor, Transform)).toMatchObject({ x: 10, y: 0 });
  skipSequence(go(1).step(2).world, id);
  expect([marksOf(sim), world.get(actor, Transform).y, isSequenceRunning(world, id)]).toEqual([
    ['line@1', 'ask@2', 'answer@4'],
    3,
    false,
  ]);
});

test('waits that time out play as plain waits do, through restores, and a skip does all that is left', async () => {
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      fc.tuple(fc.constantFrom('wait', 'tween'), fc.integer({ min: 1, max: 7 })),
      fc.tuple(fc.constantFrom('list', 'parallel', 'repeat'), fc.array(tie('tree'), { maxLength: 3 })),
    ),
  }));
  const stepsOf = ([kind, inner], pause, name = '') => {
    if (kind === 'wait') return [pause(inner * 0.07), mark(name)];
    if (kind === 'tween') return tweenBy(Notes, { level: inner }, linear(inner * 0.05));
    const steps = inner.map((one, i) => stepsOf(one, pause, name + i));
    return kind === 'list' ? steps : kind === 'repeat' ? repeat(2, steps) : parallel(...steps);
  };
  const sims = await Promise.all([0, 1].map(() => simulate(gameOf())));
  const clean = sims[0].snapshot();
  const property = fc.property(tree, fc.nat(12), (shape, ticks) => {
    const [plain, timed] = [wait, (timeout) => waitFor(Go, { timeout })].map((pause, i) => {
      const sim = sims[i].restore(clean);
      const id = animate(sim.world, null, stepsOf(shape, pause));
      for (let tick = 0; tick < ticks; tick++) {
        const snapshot = sim.snapshot();
        sim.step(2).restore(snapshot).step();
      }
      const seen = [isSequenceRunning(sim.world, id), sim.world.resource(Notes).level];
      skipSequence(sim.world, id);
      return [
        ...seen,
        isSequenceRunning(sim.world, id),
        marksOf(sim.step()).toSorted(),
        sim.world.resource(Notes).level,
      ];
    });
    expect(timed).toEqual(
      plain.map((value) => (typeof value === 'number' ? expect.closeTo(value, 3) : value)),
    );
  });
  fc.assert(property, { numRuns: 40 });
});

test("a save goes on with today's conditions, and is refused only if one that is to come is gone", async () => {
  const { sim, world } = await play([
    waitUntil('open'),
    waitFor(Go),
    parallel(wait(0.1), waitUntil('gone')),
    mark('end'),
  ]);
  const load = async (conditions) => (await simulate(gameOf(conditions))).load(await sim.save());
  await expect(load({ gone: () => true })).rejects.toThrow(/the condition "open" in a sequence/);
  await expect(load({ open: () => true })).rejects.toThrow(/the condition "gone" in a sequence/);
  world.resource(Notes).open = true;
  sim.step(2);
  const patched = await load({ gone: () => true });
  expect(patched.hash()).toBe(sim.hash());
  patched.world.emit(Go, 1);
  expect(marksOf(patched.step(3))).toEqual(['end@3']);
});

test('mistakes are named', async () => {
  await expect(play(waitUntil('opne'))).rejects.toThrow(/"opne". Use one of: open, gone/);
  expect(() => waitUntil(() => true)).toThrow(/motion\(\{ conditions \}\)/);
  expect(() => waitFor(Go, { timeout: 0 })).toThrow(/timeout 0/);
  expect(() => motion({ conditions: { open: true } })).toThrow(/"open" is true/);
});
