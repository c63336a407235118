import { Layer, Lifetime, Velocity, Visibility, defineGame } from 'tandem-engine';
import { Billboard, meshes } from 'tandem-engine/3d';
import { Emitter, burst, countParticles, particles } from 'tandem-engine/particles';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';

const game = defineGame({ capacity: 64, plugins: [particles()] });

test.each([3, 60, 200_000])(
  'a rate of %d gives as many a second, from one entity and a small state',
  async (rate) => {
    const sim = await simulate(game);
    sim.world.spawn(Emitter({ rate, lifetime: 2 }));
    expect(countParticles(sim.step(60).world)).toBe(rate);
    expect(Math.abs(countParticles(sim.step(600).world) - 2 * rate)).toBeLessThanOrEqual(1);
    expect(sim.snapshot().components['tandem:ParticleBirths'].fields.cohorts[0].length).toBeLessThan(50);
  },
);

test('bursts, a duration, prewarming and despawning when done', async () => {
  const sim = await simulate(game);
  const { world } = sim;
  const puff = world.spawn(Emitter({ burst: 10, rate: 100, duration: 0.25, despawnWhenDone: true }));
  const warm = world.spawn(Emitter({ rate: 60, lifetime: 2, prewarm: true }));
  burst(world, puff, 7);
  expect(countParticles(sim.step(30).world, puff)).toBe(42);
  expect(countParticles(world, warm)).toBeGreaterThan(118);
  expect(sim.step(60).world.isAlive(puff)).toBe(false);
  expect(world.entityCount).toBe(1);
});

test('particles outlive their emitter unless told not to', async () => {
  const sim = await simulate(game);
  const { world } = sim;
  world.despawn(world.spawn(Emitter({ burst: 4 })));
  world.despawn(world.spawn(Emitter({ burst: 50, linger: false })));
  const stripped = world.spawn(Emitter({ burst: 2 }));
  sim.step().world.remove(stripped, Emitter);
  world.add(stripped, Emitter);
  expect(countParticles(sim.step(30).world)).toBe(6);
  expect(sim.step(60).world.entityCount).toBe(1);
});

test('restoring or loading and going on equals never stopping', async () => {
  const [sim, restored, loaded] = await Promise.all([0, 1, 2].map(() => simulate(game)));
  sim.world.spawn(Velocity({ x: 70, spin: 1 }), Emitter({ rate: 77 }), Lifetime({ seconds: 1 }));
  restored.restore(structuredClone(sim.step(31).snapshot()));
  await loaded.load(await sim.save());
  const end = sim.step(50).hash();
  expect(countParticles(sim.world)).toBeGreaterThan(0);
  expect([restored.step(50).hash(), loaded.step(50).hash()]).toEqual([end, end]);
});

test.each([
  [/Emitter.colors: "rde" is not a colour/, [Emitter({ colors: ['rde'] })]],
  [/Emitter.sizes: It is 4. Give an array/, [Emitter({ sizes: 4 })]],
  [/the limit is 4000000/, [Emitter({ rate: 1e7 })]],
])('a mistake is named: %s', async (message, parts) => {
  const sim = await simulate(game);
  expect(() => [sim.world.spawn(...parts), sim.step()]).toThrow(message);
});

test('an emitter with a NaN lets nothing out, and goes on once it is mended', async () => {
  const sim = await simulate(game);
  const emitter = sim.world.spawn(Emitter({ rate: NaN, lifetime: 10 }));
  expect(countParticles(sim.step(30).world, emitter)).toBe(0);
  sim.world.set(emitter, Emitter, { rate: 60 });
  expect(countParticles(sim.step(30).world, emitter)).toBe(30);
});

test("a despawned emitter's particles keep the layer, opacity and facing that it inherited", async () => {
  const { world } = await simulate(
    defineGame({ capacity: 64, layers: { sparks: {} }, plugins: [particles(), meshes()] }),
  );
  const parent = world.spawn(
    Layer({ name: 'sparks' }),
    Visibility({ opacity: 0.5 }),
    Billboard({ upright: true }),
  );
  const emitter = world.spawn(Emitter({ burst: 5 }), Visibility({ opacity: 0.5 }));
  world.setParent(emitter, parent);
  world.despawn(emitter);
  const [left] = world.query(Emitter);
  expect([Layer, Visibility, Billboard].map((component) => world.get(left, component as never))).toEqual([
    { name: 'sparks' },
    { visible: true, opacity: 0.25 },
    { upright: true },
  ]);
});
