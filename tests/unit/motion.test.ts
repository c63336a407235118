import fc from 'fast-check';
import {
  Camera,
  Circle,
  Transform,
  Velocity,
  Visibility,
  defineGame,
  event,
  i32,
  resource,
} from 'tandem-engine';
import {
  CameraRig,
  animate,
  cancelSequence,
  ease,
  isSequenceRunning,
  motion,
  parallel,
  repeat,
  sequencesOf,
  shake,
  skipSequence,
  thenDespawn,
  thenEmit,
  thenSet,
  tweenBy,
  tweenTo,
  wait,
} from 'tandem-engine/motion';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';

const Done = event<number>('Done');
const Tally = resource('Tally', { points: i32() });
const linear = (seconds, more = {}) => ({ seconds, ease: 'linear', ...more });
const game = defineGame({ capacity: 64, plugins: [motion()] });

async function stage() {
  const sim = await simulate(game);
  const { world } = sim;
  const e = world.spawn(Transform);
  return { sim, world, e, at: (entity = e) => world.get(entity, Transform) };
}

test('easings run from 0 to 1 without a jump, and take their usual values', () => {
  for (const family of ['quad', 'cubic', 'quart', 'sine', 'expo', 'circ', 'back', 'elastic', 'bounce']) {
    for (const form of ['In', 'Out', 'InOut']) {
      const values = Array.from({ length: 1001 }, (_, i) => ease(family + form, i / 1000));
      expect([values[0], values[1000]]).toEqual([0, 1]);
      expect(Math.max(...values.slice(1).map((value, i) => Math.abs(value - values[i])))).toBeLessThan(0.05);
    }
  }
  expect(ease('cubicOut', 0.5)).toBe(0.875);
  expect(ease('backOut', 0.58)).toBeCloseTo(1.1, 2);
  expect(ease('bounceOut', 1.5 / 2.75)).toBeCloseTo(0.75);
});

test('a tween takes exactly its time, on numbers, whole numbers, colours and resources', async () => {
  const { sim, world, e, at } = await stage();
  const id = animate(
    world,
    e,
    parallel(
      tweenTo(Transform, { x: 100 }, linear(1)),
      tweenTo(Circle, { color: '#0000ff' }, linear(1, { from: { color: '#c80000' } })),
      tweenTo(Tally, { points: 7 }, linear(1)),
    ),
  );
  expect(world.get(e, Circle).color).toBe('#c80000');
  sim.step(15);
  expect([at().x, world.get(e, Circle).color, world.resource(Tally).points]).toEqual([25, '#960040', 2]);
  expect(isSequenceRunning(sim.step(44).world, id)).toBe(true);
  expect(isSequenceRunning(sim.step().world, id)).toBe(false);
  expect(at().x).toBe(100);
});

test('steps follow each other without losing the rest of a tick', async () => {
  const { sim, world, e, at } = await stage();
  const start = sim.snapshot();
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 0, max: 90 }), { maxLength: 12 }), (parts) => {
      sim.restore(start);
      animate(
        world,
        e,
        parts.map((ms) => tweenBy(Transform, { x: ms }, linear(ms / 1000))),
      );
      const total = parts.reduce((sum, ms) => sum + ms, 0);
      for (let tick = 1; tick < 30; tick++)
        expect(sim.step() && at().x).toBeCloseTo(Math.min((tick * 1000) / 60, total), 2);
    }),
    { numRuns: 25 },
  );
});

test('waits, parallel parts, repeats, events and a despawn come at their times', async () => {
  const { sim, world, e } = await stage();
  animate(world, e, [
    parallel([wait(0.5), thenEmit(Done, 1)], repeat(2, [wait(0.1), thenEmit(Done, 0)])),
    thenSet(Visibility, { visible: false }),
    wait(0.25),
    thenDespawn(),
    thenEmit(Done, 2),
  ]);
  const seen = Array.from({ length: 50 }, () =>
    sim
      .step()
      .world.events(Done)
      .map((n) => [n, world.tick]),
  ).flat();
  expect(seen).toEqual([
    [0, 6],
    [0, 12],
    [1, 30],
    [2, 45],
  ]);
  expect(world.isAlive(e)).toBe(false);
});

test('cancelling stops where it is, and skipping does the rest', async () => {
  const { sim, world, e, at } = await stage();
  const steps = [
    tweenBy(Transform, { x: 60 }, linear(1)),
    tweenBy(Transform, { x: 5 }, linear(9)),
    thenEmit(Done, 1),
  ];
  animate(world, e, steps);
  cancelSequence(sim.step(10).world, sequencesOf(world, e)[0]);
  expect(sim.step(10) && at().x).toBe(10);
  skipSequence(world, animate(world, e, steps, { loop: true }));
  expect([at().x, sim.step().world.events(Done), sequencesOf(world, e)]).toEqual([75, [1], []]);
});

test('a later tween takes a field over, and a sequence ends with its entity', async () => {
  const { sim, world, e, at } = await stage();
  const id = animate(world, e, [tweenTo(Transform, { x: 120, y: 120 }, linear(2)), thenEmit(Done, 1)]);
  animate(sim.step(30).world, e, tweenTo(Transform, { x: 0 }, linear(0.1)));
  expect(sim.step(30) && at()).toMatchObject({ x: 0, y: 60 });
  world.despawn(e);
  expect(isSequenceRunning(world, id)).toBe(false);
  expect(Array.from({ length: 90 }, () => sim.step().world.events(Done)).flat()).toEqual([]);
});

test('relative tweens on one field add up in every tick, and end on their exact sum', async () => {
  const { sim, world, e, at } = await stage();
  const start = sim.snapshot();
  const part = fc.record({
    amount: fc.integer({ min: -99, max: 99 }),
    delay: fc.integer({ min: 0, max: 200 }),
    ms: fc.integer({ min: 1, max: 200 }),
    yoyo: fc.boolean(),
    isApart: fc.boolean(),
  });
  const offset = ({ amount, delay, ms, yoyo }, now) => {
    const way = (now - delay) / ms;
    return amount * Math.max(0, Math.min(1, yoyo && way > 1 ? 2 - way : way));
  };
  const stepsOf = ({ amount, delay, ms, yoyo }) => [
    wait(delay / 1000),
    parallel(
      tweenBy(Transform, { x: amount }, linear(ms / 1000, { yoyo })),
      tweenBy(Tally, { points: amount }, linear(ms / 1000, { yoyo })),
    ),
  ];
  fc.assert(
    fc.property(fc.array(part, { minLength: 2, maxLength: 5 }), (parts) => {
      sim.restore(start);
      const sumAt = (now) => parts.reduce((sum, each) => sum + offset(each, now), 0);
      animate(world, e, parallel(...parts.filter(({ isApart }) => !isApart).map(stepsOf)));
      for (const each of parts) if (each.isApart) animate(world, e, stepsOf(each));
      for (let tick = 1; tick < 40; tick++)
        expect(sim.step() && at().x).toBeCloseTo(sumAt((tick * 1000) / 60), 3);
      expect(at().x).toBeCloseTo(sumAt(Infinity), 10);
      expect(world.resource(Tally).points).toBe(sumAt(Infinity));
    }),
    { numRuns: 40 },
  );
});

test('relative loops add to each other and to a system, also across a restore and a save', async () => {
  const { sim, world, e, at } = await stage();
  world.add(e, Velocity({ x: 60 }));
  animate(world, e, tweenBy(Transform, { x: 8, y: 8 }, { seconds: 0.25, yoyo: true }), { loop: true });
  animate(world, e, tweenBy(Transform, { x: 3, y: 3 }, linear(0.1)), { loop: true });
  expect(sim.step(15) && at()).toMatchObject({
    x: expect.closeTo(15 + 8 + 7.5, 4),
    y: expect.closeTo(8 + 7.5, 4),
  });
  const [restored, loaded] = [await simulate(game), await simulate(game)];
  restored.restore(structuredClone(sim.snapshot()));
  await loaded.load(await sim.save());
  expect(sim.step(585) && at()).toMatchObject({ x: expect.closeTo(600 + 300, 2), y: expect.closeTo(300, 3) });
  expect([restored.step(585).hash(), loaded.step(585).hash()]).toEqual([sim.hash(), sim.hash()]);
});

test('a tween to a value or from one takes over from relative ones, and an amount of 0 takes nothing', async () => {
  const { sim, world, e, at } = await stage();
  const slide = tweenBy(Transform, { x: 60, y: 60 }, linear(1));
  animate(world, e, parallel(slide, slide));
  animate(sim.step(10).world, e, tweenTo(Transform, { x: 5 }, linear(0.1)));
  animate(world, e, tweenBy(Transform, { x: 0, y: 2 }, linear(0.2, { from: { y: -9 } })));
  expect(sim.step(60) && at()).toMatchObject({ x: 5, y: -7 });
  animate(world, e, tweenTo(Transform, { x: 65 }, linear(1)));
  animate(sim.step(10).world, e, tweenBy(Transform, { x: 1 }, linear(0.1)));
  expect(sim.step(60) && at().x).toBe(16);
});

test('loops follow the time scale unless they are unscaled', async () => {
  const { sim, world, e, at } = await stage();
  animate(world, e, tweenBy(Transform, { x: 30 }, linear(0.5, { yoyo: true })), { loop: true });
  animate(world, e, tweenBy(Transform, { y: 6 }, linear(0.1)), { loop: true, unscaled: true });
  world.timeScale = 0.5;
  expect(sim.step(200) && at()).toMatchObject({ x: expect.closeTo(20, 3), y: expect.closeTo(200, 3) });
});

test('a camera ignores its dead zone, keeps to its bounds and eases its zoom', async () => {
  const { sim, world, e, at } = await stage();
  world.set(e, Transform, { x: 500 });
  const rig = CameraRig({ target: e, deadZoneWidth: 100, left: 0, right: 1000, bottom: 0, top: 100 });
  const camera = world.spawn(Camera({ width: 400, height: 200 }), rig);
  expect(sim.step() && at(camera)).toMatchObject({ x: 500, y: 50 });
  const settle = (x) => (world.set(e, Transform, { x }), sim.step(150), at(camera).x);
  expect(settle(549)).toBe(500);
  expect(settle(600)).toBeCloseTo(550);
  expect(settle(5000)).toBeCloseTo(800);
  world.set(camera, CameraRig, { zoom: 0.5 });
  for (let i = 0; i < 120; i++) {
    expect(at(camera).x + 200 / sim.world.get(camera, Camera).zoom).toBeLessThan(1000.001);
    sim.step();
  }
  expect(at(camera).x).toBeCloseTo(600, 1);
});

test('a shake stays within its distance, and leaves no trace', async () => {
  const { sim, world, e, at } = await stage();
  world.set(e, Transform, { x: 0.1 });
  const [before, chance] = [at(), [...world.random.state]];
  shake(world, e, { distance: 10, angle: 0.1 });
  const strays = Array.from({ length: 30 }, () => Math.abs(sim.step() && at().y));
  expect(Math.max(...strays)).toBeGreaterThan(3);
  expect(Math.max(...strays)).toBeLessThan(10);
  expect([at(), [...world.random.state]]).toEqual([before, chance]);
});

test('restoring or loading and going on equals never stopping', async () => {
  const { sim, world, e } = await stage();
  const camera = world.spawn(CameraRig({ target: e, zoom: 2 }));
  const steps = [
    tweenBy(Transform, { x: 9 }, { seconds: 0.3, ease: 'elasticOut' }),
    thenEmit(Done, 1),
    tweenTo(Tally, { points: 99 }, linear(0.2, { yoyo: true })),
  ];
  animate(world, e, steps, { loop: true });
  shake(world, camera, { seconds: 1 });
  const [restored, loaded] = [await simulate(game), await simulate(game)];
  restored.restore(structuredClone(sim.step(10).snapshot()));
  await loaded.load(await sim.save());
  const end = sim.step(70).hash();
  expect([restored.step(70).hash(), loaded.step(70).hash()]).toEqual([end, end]);
});

test.each([
  [/Transform field named "X"/, () => tweenTo(Transform, { X: 1 }, linear(1))],
  [/Visibility.visible is not a number/, () => tweenTo(Visibility, { visible: 1 }, linear(1))],
  [/easing named "easeOut"/, () => tweenTo(Transform, { x: 1 }, { seconds: 1, ease: 'easeOut' })],
  [/lasts undefined seconds/, () => tweenTo(Transform, { x: 1 })],
  [/holds a function/, (world, e) => animate(world, e, [() => {}])],
  [/looping sequence lasts 0/, (world, e) => animate(world, e, [], { loop: true })],
  [/more than 100000 steps/, (world, e) => animate(world, e, repeat(1e9, []))],
  [/has no entity/, (world) => animate(world, null, thenDespawn())],
])('a mistake is named: %s', async (message, make) => {
  const { world, e } = await stage();
  expect(() => make(world, e)).toThrow(message);
});
