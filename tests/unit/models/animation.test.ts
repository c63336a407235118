import fc from 'fast-check';
import { Transform } from 'tandem-engine';
import {
  AnimationEnded,
  Animator,
  Orientation,
  findNode,
  playAnimation,
  stopAnimation,
} from 'tandem-engine/3d';
import { simulate } from 'tandem-engine/testing';
import { expect, it } from 'vitest';
import { gltf } from '../../support/model-files';
import { expectNear, gameWith, spawned } from './support';

const file = gltf(({ list }) => {
  const clip = (name, node, path, times, values, interpolation) => ({
    name,
    samplers: [{ input: list(1, times), output: list(path === 'rotation' ? 4 : 3, values), interpolation }],
    channels: [{ sampler: 0, target: { node, path } }],
  });
  return {
    nodes: [{ name: 'A', translation: [-1, 0, 0] }, { name: 'B' }],
    animations: [
      clip('slide', 0, 'translation', [0, 1], [0, 0, 0, 60, 0, 0]),
      clip('high', 0, 'translation', [0], [0, 10, 0]),
      clip('steps', 0, 'translation', [0, 0.1, 1], [1, 0, 0, 2, 0, 0, 3, 0, 0], 'STEP'),
      // x = t³, from its values and slopes at 0 and 2.
      clip(
        'cubic',
        0,
        'translation',
        [0, 2],
        [9, 0, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 9, 0, 0],
        'CUBICSPLINE',
      ),
      // A quarter turn about z, written the long way round.
      clip('turn', 1, 'rotation', [0, 1], [0, 0, 0, 1, 0, 0, -Math.SQRT1_2, -Math.SQRT1_2]),
      clip(undefined, 1, 'scale', [0, 1], [1, 1, 1, 3, 3, 3]),
    ],
  };
});

async function rig() {
  const { sim, world, root } = await spawned(file);
  const [a, b] = ['A', 'B'].map((name) => findNode(world, root, name));
  const after = (ticks) => sim.step(ticks).world.get(a, Transform);
  return { sim, world, root, b, after, play: (...args) => playAnimation(world, root, ...args) };
}

it('follows linear, step and cubic keys, and turns the short way at an even rate', async () => {
  const { world, b, play, after } = await rig();
  play('slide');
  expectNear([after(0).x, after(15).x, after(60).x], [0, 15, 15]);
  play('steps');
  expect([after(5).x, after(1).x]).toEqual([1, 2]);
  play('cubic');
  expectNear([after(30).x, after(60).x], [0.125, 3.375]);
  play(['turn', '5']);
  expect(after(15).x).toBe(-1);
  expectNear(Object.values(world.get(b, Orientation)), [
    0,
    0,
    Math.sin(Math.PI / 16),
    Math.cos(Math.PI / 16),
  ]);
  expect(world.get(b, Transform).scaleY).toBeCloseTo(1.5);
});

it('holds the end of an animation that does not loop, and says so once', async () => {
  const { sim, world, root, play, after } = await rig();
  play('slide', { loop: false, speed: 2 });
  sim.stepUntil(() => world.events(AnimationEnded).length);
  expect([world.tick, world.events(AnimationEnded)]).toEqual([30, [{ entity: root, animation: 'slide' }]]);
  expect([after(1).x, world.events(AnimationEnded), world.get(root, Animator).ended]).toEqual([60, [], true]);
  play('slide', { speed: -1 });
  expect(after(70).x).toBeCloseTo(50);
});

it('plays a clip that does not loop once, however long it is asked for, and again after a break', async () => {
  let asks = true;
  const ends = [];
  const systems = [
    (world) => asks && playAnimation(world, 1, 'slide', { loop: false, speed: 2 }),
    (world) => world.events(AnimationEnded).length && ends.push(world.tick),
  ];
  const { sim, world } = await spawned(file, {}, { systems });
  expect([sim.step(100).world.get(findNode(world, 1, 'A'), Transform).x, ends]).toEqual([60, [31]]);
  asks = false;
  sim.step();
  asks = true;
  sim.step(100);
  expect(ends).toEqual([31, 132]);
});

it('goes on when asked for what is playing, and follows the time scale', async () => {
  const { world, play, after } = await rig();
  play('slide');
  after(10);
  play('slide', { speed: 2, fade: 1 });
  expect(after(5).x).toBeCloseTo(20);
  world.timeScale = 0;
  expect(after(5).x).toBeCloseTo(20);
  play('slide', { time: 0.5 });
  expect(after(0).x).toBeCloseTo(30);
});

it('cross-fades while both go on, without a jump when interrupted, and ends at rest', async () => {
  const { world, root, play, after } = await rig();
  play('slide');
  play('high', { fade: 1 });
  expect(after(15)).toMatchObject({ x: expect.closeTo(15 * 0.75), y: expect.closeTo(2.5) });
  const before = after(0);
  stopAnimation(world, root, { fade: 0.5 });
  expect(after(0)).toEqual(before);
  expect(after(15).y).toBeCloseTo(1.25);
  expect(after(15)).toMatchObject({ x: -1, y: 0 });
  expect(world.get(root, Animator).fading).toEqual([]);
  world.set(findNode(world, root, 'A'), Transform, { x: 5 });
  expect(after(1).x).toBe(5);
});

it('keeps few fades however often it is switched, and leaves nothing half way', async () => {
  const { world, root, b, play, after } = await rig();
  play('5', { time: 0.5 });
  for (let i = 0; i < 50; i++) play(i % 2 ? 'slide' : 'high', { fade: 1 });
  expect(world.get(root, Animator).fading.length).toBeLessThanOrEqual(8);
  after(60);
  expect(world.get(b, Transform).scaleX).toBe(1);
});

it('refuses an unknown animation or a bad option, and plays on', async () => {
  const { play, after } = await rig();
  play('slide');
  expect(() => play('Slide')).toThrow(
    'no animation named "Slide". Use one of: slide, high, steps, cubic, turn, 5.',
  );
  expect(() => play('high', { fade: -1 })).toThrow('fade -1');
  expect(() => play('high', { loops: true })).toThrow('"loops"');
  expect(after(1).x).toBeCloseTo(1);
});

it('goes on from a snapshot in a new world exactly as it would have', async () => {
  const command = fc.record({
    name: fc.constantFrom('slide', 'cubic', 'turn', '5'),
    fade: fc.constantFrom(0, 0.2, 1),
    speed: fc.constantFrom(1, -0.7, 3),
    loop: fc.boolean(),
    ticks: fc.nat(20),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(command, { minLength: 1, maxLength: 5 }), async (commands) => {
      const { sim, play } = await rig();
      for (const { name, ticks, ...options } of commands) {
        play(name, options);
        sim.step(ticks);
      }
      const other = (await simulate(gameWith(file))).restore(sim.snapshot());
      expect(other.step(25).hash()).toBe(sim.step(25).hash());
    }),
    { numRuns: 25 },
  );
});
