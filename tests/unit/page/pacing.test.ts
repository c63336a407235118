import fc from 'fast-check';
import { Camera, Circle, Random, Transform, Velocity } from 'tandem-engine';
import { describe, expect, test } from 'vitest';
import * as Quad from '../../../src/frame/quads';
import { createRig, differences } from './rig';

const jitter = (seed, most) => {
  const random = new Random(seed);
  return () => random.range(0.2, most);
};
const mix = (from, to, blend) => from + (to - from) * blend;
/** Where the vertex shader puts the first record, and the camera. */
const bodyX = ({ floats, blend }) => mix(floats[Quad.PREVIOUS_X], floats[Quad.X], blend);
const cameraX = ({ frame, blend }) => {
  const [{ previousPose, pose }] = frame.picture.cameras;
  return mix(previousPose.position[0], pose.position[0], blend);
};
/** One unit a tick at 60 Hz. */
const spawnBody = (world) => world.spawn(Transform(), Circle({ radius: 5 }), Velocity({ x: 60 }));
const paces = (rig, skipped) => differences(rig.screens.slice(skipped).map(({ time }) => time));

describe('the fixed step', () => {
  test('ten seconds run the same steps, with the same states, at any display rate', async () => {
    const runs = [];
    for (const hertz of [30, 60, 120, 144]) {
      const states = [];
      const wander = (world) => {
        const { x } = world.columns(Transform);
        for (const e of world.query(Circle)) states.push((x[e] += world.random.range(-60, 60) * world.dt));
      };
      const rig = await createRig({ setup: spawnBody, systems: [wander] }, { delay: jitter(hertz, 4) });
      await rig.display(hertz, 10);
      expect(Math.abs(states.length - 600), `steps at ${hertz} Hz`).toBeLessThanOrEqual(1);
      runs.push(states.slice(0, 599));
    }
    for (const run of runs) expect(run).toEqual(runs[0]);
  });

  test.each([1, 5, 12])('a gap of a minute runs no more than a maxCatchUp of %i', async (maxCatchUp) => {
    const rig = await createRig({ maxCatchUp });
    await rig.display(60, 1);
    await rig.wait(60_000);
    const before = rig.ticksRun;
    await rig.display(60, 1 / 60);
    expect(rig.ticksRun - before).toBe(maxCatchUp);
    await rig.display(60, 2);
    expect(rig.ticksRun - before).toBeLessThanOrEqual(120 + maxCatchUp);
  });

  test('a halted game asks for nothing, and owes nothing when it goes on', async () => {
    const rig = await createRig({});
    await rig.display(60, 1);
    rig.pump.halt();
    const [asked, ticks] = [rig.asked.length, rig.ticksRun];
    await rig.display(60, 1);
    await rig.wait(60_000);
    expect(rig.asked.length).toBe(asked);
    rig.pump.run();
    await rig.display(60, 1);
    expect(rig.ticksRun - ticks).toBeLessThanOrEqual(60);
    expect(Math.max(...paces(rig, 60))).toBeLessThan(1.001);
  });

  test('a press and its release between two steps are seen once, however many steps a frame runs', async () => {
    for (const hertz of [144, 60, 12]) {
      const edges = [];
      const note = ({ input }) => {
        if (input.justPressed('jump')) edges.push('down');
        if (input.justReleased('jump')) edges.push('up');
      };
      const rig = await createRig({ actions: { jump: ['Space'] }, systems: [note] });
      for (let i = 0; i < 7; i++) {
        await rig.display(hertz, 5 / hertz);
        for (const down of [true, false]) rig.input.push({ type: 'key', code: 'Space', down });
      }
      await rig.display(hertz, 0.5);
      expect(edges).toEqual(Array(7).fill(['down', 'up']).flat());
      expect(Math.max(...rig.asked)).toBeGreaterThanOrEqual(hertz === 12 ? 5 : 1);
    }
  });
});

describe('motion at 144 Hz with jittered replies', () => {
  const following = {
    setup: (world) => [spawnBody(world), world.spawn(Camera())],
    systems: [
      {
        stage: 'late',
        run: (world) =>
          world.set(world.single(Camera), Transform, { x: world.get(world.single(Circle), Transform).x }),
      },
    ],
  };

  test('a body never moves backwards, and stays still under a camera that follows it', async () => {
    const property = fc.asyncProperty(fc.nat(), fc.integer({ min: 1, max: 60 }), async (seed, most) => {
      const rig = await createRig(following, { delay: jitter(seed, most) });
      await rig.display(144, 2);
      const places = rig.screens.map(bodyX);
      expect(Math.min(...differences(places))).toBeGreaterThanOrEqual(0);
      expect(places.at(-1)).toBeGreaterThan(90);
      expect(Math.max(...rig.screens.map((screen) => Math.abs(bodyX(screen) - cameraX(screen))))).toBe(0);
      expect(rig.mostWaiting).toBeLessThanOrEqual(2);
    });
    await fc.assert(property, { numRuns: 12 });
  });

  test('a body moves equally far in nearly every display frame', async () => {
    const rig = await createRig({ setup: spawnBody }, { delay: jitter(1, 12) });
    await rig.display(144, 4);
    const steps = differences(rig.screens.slice(144).map(bodyX));
    const uneven = steps.filter((step) => Math.abs(step - 60 / 144) > 0.01);
    expect(uneven.length / steps.length).toBeLessThan(0.02);
  });

  test('a teleport is never shown half done', async () => {
    const leap = (world) => world.tick === 30 && world.teleport(world.single(Circle), { x: -300 });
    const rig = await createRig({ setup: spawnBody, systems: [leap] }, { delay: jitter(2, 20) });
    await rig.display(144, 1);
    const places = rig.screens.map(bodyX);
    expect(places.filter((x) => x < 0 && x > -260)).toEqual([]);
    expect(places.at(-1)).toBeLessThan(-260);
  });
});

describe('a busy worker', () => {
  const costs = [
    [17, 0],
    [40, 0],
    [100, 0],
    [20, 10],
    [5, 60],
  ];
  test.each(costs)(
    'with %i ms ticks and %i ms of packing slows the game evenly',
    async (tickCost, extractCost) => {
      const noise = jitter(3, 2);
      const rig = await createRig({}, { tickCost, extractCost, delay: () => extractCost + noise() });
      await rig.display(60, 16);
      const steps = paces(rig, 600);
      const most = 1000 / 60 / (tickCost + extractCost / 5);
      const uneven = steps.filter((step) => step < most * 0.85 || step > most);
      expect(uneven.length / steps.length).toBeLessThan(0.01);
      expect(rig.mostWaiting).toBeLessThanOrEqual(2);
      expect(Math.max(...rig.asked)).toBeLessThanOrEqual(5);
      expect(rig.ticksRun - rig.screens.at(-1).time).toBeLessThanOrEqual(15);
    },
  );

  test.each([60, 144])('with 25 ms ticks at 30 Hz keeps motion even on a %i Hz display', async (hertz) => {
    const rig = await createRig({ tickRate: 30 }, { tickCost: 25, delay: jitter(4, 2) });
    await rig.display(hertz, 6);
    for (const step of paces(rig, hertz * 2)) expect(step).toBeCloseTo(30 / hertz, 3);
  });

  test('with 25 ms ticks keeps a 30 Hz game even on a 30 Hz display', async () => {
    const rig = await createRig({ tickRate: 30 }, { tickCost: 25, delay: jitter(5, 4) });
    await rig.display(30, 6);
    for (const step of paces(rig, 60)) expect(step).toBeCloseTo(1, 3);
  });
});

describe('a key press at 60 Hz', () => {
  const steer = (world) => (world.columns(Transform).x[world.single(Circle)] += world.input.axis('move') * 5);
  const actions = { move: { negative: ['KeyA'], positive: ['KeyD'] } };
  const game = { actions, setup: (world) => world.spawn(Circle()), systems: [steer] };

  /** The display frames from each press to the first that shows it. The display's times are rounded, as a browser's are. */
  async function latencies(delay, beforePress) {
    const rig = await createRig(game, { delay, timeStep: 0.1 });
    const counts = [];
    for (let press = 0; press < 30; press++) {
      await rig.display(60, (10 + (press % 3)) / 60);
      await beforePress?.(rig);
      const [before, x] = [rig.screens.length, bodyX(rig.screens.at(-1))];
      const code = press % 2 ? 'KeyA' : 'KeyD';
      rig.input.push({ type: 'key', code, down: true });
      while (Math.abs(bodyX(rig.screens.at(-1)) - x) < 0.5) await rig.display(60, 1 / 60);
      counts.push(rig.screens.length - before);
      rig.input.push({ type: 'key', code, down: false });
    }
    return counts;
  }

  test('is sent in the next display frame, and shown in the one after', async () => {
    expect(new Set(await latencies(jitter(1, 12)))).toEqual(new Set([2]));
  });

  test('is no later while the picture makes up for a dropped display frame', async () => {
    const dropFrame = async (rig) => {
      await rig.wait(1000 / 60);
      await rig.display(60, 1 / 60);
    };
    expect(new Set(await latencies(() => 2, dropFrame))).toEqual(new Set([2]));
  });

  test('is no later for a worker that is held up now and then', async () => {
    let replies = 0;
    const counts = await latencies(() => (++replies % 13 === 0 || replies % 17 === 0 ? 20 : 2));
    expect(counts.toSorted()[15]).toBe(2);
    expect(Math.max(...counts)).toBeLessThanOrEqual(3);
  });
});
