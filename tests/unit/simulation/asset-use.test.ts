import { defineGame } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';

const source = (origin, load) => ({ kind: 'number', origin, lazy: true, load });

test('an asset that others use is loaded once, and again only after all have let it go', async () => {
  let loads = 0;
  const base = source('base', async () => ++loads);
  const times = (factor) => source(`${factor}×`, async (context) => factor * (await context.use(base)));
  const sim = await simulate(defineGame({ assets: { base, double: times(2), triple: times(3) } }));
  const { assets } = sim.world;
  async function valueOf(name) {
    assets.load(name);
    await sim.loadAssets();
    return sim.step().world.assets.get(name);
  }
  function release(...names) {
    assets.release(...names);
    sim.step().simulation.dropUnusedAssets();
  }

  expect([await valueOf('double'), await valueOf('base')]).toEqual([2, 1]);
  release('base');
  expect([assets.status('base'), await valueOf('triple')]).toEqual(['unloaded', 3]);
  release('double', 'triple');
  expect(await valueOf('triple')).toBe(6);
});

test('a failure names both assets, and a circle is refused', async () => {
  const broken = source('broken.bin', () => Promise.reject(new Error('it is cut short.')));
  const user = { ...source('user.bin', (context) => context.use(broken)), lazy: false };
  await expect(simulate(defineGame({ assets: { user } }))).rejects.toThrow(
    /user\.bin.*broken\.bin.*cut short/,
  );

  const hen = { ...source('hen', (context) => context.use(egg)), lazy: false };
  const egg = source('egg', (context) => context.use(hen));
  await expect(simulate(defineGame({ assets: { hen } }))).rejects.toThrow('each need the other');
});
