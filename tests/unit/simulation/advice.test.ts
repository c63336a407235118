import { Camera, Collider, Transform, Velocity, collisions, defineGame } from 'tandem-engine';
import { DirectionalLight, Orientation, Walker, euler, lookAt, meshes, walking } from 'tandem-engine/3d';
import { scenes } from 'tandem-engine/scenes';
import { HighScores, recordScore, storage } from 'tandem-engine/storage';
import { simulate } from 'tandem-engine/testing';
import { Label } from 'tandem-engine/ui';
import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => void vi.restoreAllMocks());

const start = (plugins, setup) => simulate(defineGame({ capacity: 1100, plugins, setup }));

async function warningsOf(plugins, setup, ticks) {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  warn.mockClear();
  (await start(plugins, setup)).step(ticks);
  return warn.mock.calls.map(([text]) => text);
}

const sun = (world) => world.spawn(DirectionalLight, Transform({ y: 10 }));
const bullets = (values) => (world) => {
  for (let x = 0; x < 1001; x++)
    world.spawn(Transform({ x }), Collider({ radius: 0.1, sensor: true, ...values }));
};

test.each([
  ['math.radians', [], (w) => w.spawn(Camera({ fov: 75 })), (w) => w.spawn(Camera({ fov: 1.3 }))],
  ['lookAt', [meshes()], sun, (w) => lookAt(w, sun(w), [0, 0, 0])],
  [
    'euler',
    [meshes()],
    (w) => w.spawn(Orientation({ y: 1.5 })),
    (w) => w.spawn(Orientation(euler({ yaw: 1.5 }))),
  ],
  ['vx', [walking()], (w) => w.spawn(Walker, Velocity({ x: 1 })), (w) => w.spawn(Walker({ vx: 1 }))],
  ['a radius', [collisions()], (w) => w.spawn(Collider), (w) => w.spawn(Collider({ shape: 'circle' }))],
  ['a layer', [collisions({ layers: ['shot'] })], bullets({}), bullets({ layer: 'shot', hits: 'default' })],
])(
  'a likely mistake is met with advice to use %s, and its mended form with none',
  async (remedy, plugins, wrong, right) => {
    expect(await warningsOf(plugins, wrong, 1)).toEqual([expect.stringContaining(remedy)]);
    expect(await warningsOf(plugins, right, 1)).toEqual([]);
  },
);

test('scores that are not kept are warned of, once', async () => {
  const score = (world) => recordScore(world, 'main', 1);
  expect(await warningsOf([storage({ keep: [] })], score, 130)).toEqual([
    expect.stringContaining('Add HighScores'),
  ]);
  expect(await warningsOf([storage({ keep: [HighScores] })], score, 130)).toEqual([]);
});

test('looking for mistakes leaves the state as it is without', async () => {
  const run = () => start([walking(), collisions(), storage({ keep: [] })], (world) => world.spawn(Camera));
  const [watched, bare] = [await run(), await run()];
  bare.simulation.watch = (work) => work();
  expect(watched.step(2).hash()).toBe(bare.step(2).hash());
});

test.each([
  ['world.set()', [], (w) => (w.get(w.spawn(Transform), Transform).x += 1)],
  ['read world.events()', [], (w) => w.timers.after(1, () => {})],
  ['[x, y, z]', [meshes()], (w) => lookAt(w, w.spawn(Camera), { x: 0, y: 0, z: 1 } as never)],
  ['Label does nothing without its plugin', [], (w) => w.spawn(Label)],
  ['"enter of level" threw', [scenes({ level: { enter: (w) => w.single(Camera) } })], () => {}],
])('an error says %s', async (words, plugins, setup) => {
  await expect(start(plugins, setup)).rejects.toThrow(words);
});
