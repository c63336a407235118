import { Transform, defineGame } from 'tandem-engine';
import { BodyShape, Joint, RigidBody, physics } from 'tandem-engine/physics';
import { simulate } from 'tandem-engine/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { stage } from './support';

test('after a restore, a character on scenery leaves other bodies alone', async () => {
  const { sim, floor, crate, hero, at } = await stage();
  floor();
  const e = crate(300, 25);
  hero(0, 1, { vx: -20 });
  const snapshot = sim.step(30).snapshot();
  const expected = [sim.step(60).hash(), at(e)];
  expect([sim.restore(snapshot).step(60).hash(), at(e)]).toEqual(expected);
});

test.each([
  ['added', (world, { loose }) => world.spawn(Joint({ type: 'spring', a: loose, anchorBY: 300 }))],
  [
    'added between two bodies',
    (world, { loose, hung }) => world.spawn(Joint({ type: 'spring', a: loose, b: hung })),
  ],
  ['cut', (world, { rope }) => world.despawn(rope)],
  ['lengthened', (world, { rope }) => world.set(rope, Joint, { length: 150 })],
])('a joint that is %s during a pause is in a save', async (_, edit) => {
  const { sim, world, floor, crate } = await stage();
  floor();
  const [loose, hung] = [crate(200, 25), crate(-200, 200)];
  const rope = world.spawn(Joint({ type: 'rope', a: hung, anchorBX: -200, anchorBY: 300, length: 100 }));
  sim.step(200);
  world.timeScale = 0;
  sim.step(2);
  edit(world, { loose, hung, rope });
  const save = await sim.step(2).save();
  const playOn = () => {
    world.timeScale = 1;
    return sim.step(30).hash();
  };
  const unbroken = playOn();
  await sim.load(save);
  expect(playOn()).toBe(unbroken);
});

/** A ball that is thrown up past a shelf, and after some 60 ticks falls back as fast. At 30 it is slow. */
const thrown = defineGame({
  plugins: [physics({ gravity: { y: -1000 } })],
  setup(world) {
    world.spawn(Transform({ y: -20 }), BodyShape({ width: 200, height: 2 }));
    world.spawn(RigidBody({ vy: 500 }), BodyShape({ radius: 5 }));
  },
});
const [SHELF, BALL] = [1, 2];

test('a fast body falls through where scenery was removed while it was slow', async () => {
  const sim = (await simulate(thrown)).step(30);
  sim.world.despawn(SHELF);
  expect(sim.step(60).world.get(BALL, Transform).y).toBeCloseTo(-375, -1);
});

test.each([3, 6, 9])('a fast body lands on scenery that was added while it was slow, at %d', async (y) => {
  const sim = (await simulate(thrown)).step(30);
  sim.world.spawn(Transform({ y }), BodyShape({ width: 200, height: 1 }));
  const heights = Array.from({ length: 60 }, () => sim.step().world.get(BALL, Transform).y);
  expect(Math.min(...heights)).toBeGreaterThan(y + 4);
});

/** Steps into a real panic, by making Rapier's continuous solver keep its cache while the shelf goes. */
async function panicked() {
  const sim = await simulate(thrown);
  const [snapshot, save] = [sim.snapshot(), await sim.save()];
  const expected = (await simulate(thrown)).step(20).hash();

  const { CCDSolver, World } = await import('@dimforge/rapier2d-deterministic-compat');
  const { step } = World.prototype;
  const solver = new CCDSolver();
  const spy = vi.spyOn(World.prototype, 'step').mockImplementation(function (this: object, ...given) {
    step.apply(Object.assign(this, { ccdSolver: { raw: solver.raw, free() {} } }), given);
  });
  onTestFinished(() => spy.mockRestore());
  sim.step(30).world.despawn(SHELF);
  expect(() => sim.step(60)).toThrow(/Rapier failed .*\(unreachable\).*Restore or load/);
  spy.mockRestore();
  return { sim, snapshot, save, expected };
}

test.each([
  ['a restore', ({ sim, snapshot }) => sim.restore(snapshot)],
  ['a load', ({ sim, save }) => sim.load(save)],
  ['a seek', ({ sim }) => sim.seek(0)],
])('%s recovers from a panic in Rapier', async (_, recover) => {
  const scene = await panicked();
  await recover(scene);
  expect(scene.sim.step(20).hash()).toBe(scene.expected);
});
