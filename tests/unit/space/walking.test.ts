import fc from 'fast-check';
import { vec3 } from 'gl-matrix';
import { describe, expect, it } from 'vitest';
import { type Game, Transform, childOf } from 'tandem-engine';
import {
  Mesh,
  Orientation,
  Passable,
  type Vec3,
  Walker,
  euler,
  plane,
  rotate,
  setWorldPosition,
  walking,
  worldPosition,
} from 'tandem-engine/3d';
import { anyPose, between, pointDistance, poseParts, trianglesOf } from './brute-force';
import { expectNear, space } from './support';

const radians = (degrees: number) => (degrees * Math.PI) / 180;

/** A walker at the origin of a floor. */
async function yard(game: Game = {}, [x, y, z]: Vec3 = [0, 0, 0]) {
  const sim = await space({ plugins: [walking()], ...game });
  const { world } = sim;
  const floor = world.spawn(Mesh({ geometry: 'plane' }), Transform({ x, y, z, scaleX: 200, scaleZ: 200 }));
  const walker = world.spawn(Walker(), Transform({ x, y, z }));
  const place = () => worldPosition(world, walker);
  const state = () => world.get(walker, Walker);
  const block = ([x, y, z]: Vec3, [scaleX, scaleY, scaleZ]: Vec3, angles = {}) =>
    world.spawn(Mesh(), Transform({ x, y, z, scaleX, scaleY, scaleZ }), Orientation(euler(angles)));
  /** Rises along x from `from`. */
  const ramp = (degrees: number, from = 1, length = 20) => {
    const angle = radians(degrees);
    const middle = { x: from + (length / 2) * Math.cos(angle), y: (length / 2) * Math.sin(angle) };
    return world.spawn(
      Mesh({ geometry: 'plane' }),
      Transform({ ...middle, angle, scaleX: length, scaleZ: 40 }),
    );
  };
  /** Every tick's place. */
  const walk = (vx: number, vz: number, ticks: number) => {
    world.set(walker, Walker, { vx, vz });
    return Array.from({ length: ticks }, () => (sim.step(), { at: place(), ...state() }));
  };
  const expectStill = (vx: number, vz: number) =>
    expect(new Set(walk(vx, vz, 30).map(({ at, grounded }) => `${at} ${grounded}`))).toEqual(
      new Set([`${place()} true`]),
    );
  sim.step();
  return { sim, world, floor, walker, place, state, block, ramp, walk, expectStill };
}

describe('Walker', () => {
  it('lands with its feet on the floor, however fast it falls', async () => {
    const { world, walker, floor, walk, place, state } = await yard();
    world.add(walker, Transform({ y: 30 }), Walker({ vy: -5000, maxFallSpeed: Infinity }));
    walk(0, 0, 2);
    expectNear(place(), [0, 0, 0]);
    expect(state()).toMatchObject({ grounded: true, ground: floor, vy: 0 });
  });

  it.each([30, 60, 240])(
    'jumps its height at %i ticks a second, and only from the ground',
    async (tickRate) => {
      const { world, walker, walk } = await yard({ tickRate });
      const path = Array.from(
        { length: tickRate / 2 },
        () => (world.set(walker, Walker, { jump: true }), walk(2, 0, 1)[0]),
      );
      expect(Math.max(...path.map(({ at }) => at[1]))).toBeCloseTo(1, 2);
      expectNear(walk(2, 0, tickRate / 2).at(-1)!.at, [2, 0, 0], 1e-3);
    },
  );

  it('ends a jump at a ceiling', async () => {
    const { world, walker, walk, block } = await yard();
    block([0, 2.5, 0], [4, 1, 4]);
    world.set(walker, Walker, { jump: true });
    const path = walk(0, 0, 14);
    expect(Math.max(...path.map(({ at }) => at[1]))).toBeCloseTo(0.2, 2);
    expect(path.at(-1)!.grounded).toBe(true);
  });

  it('keeps its pace over the seams of a floor and along those of a wall', async () => {
    const { world, walk, block } = await yard({
      assets: { tiles: plane({ width: 40, depth: 40, segments: 90 }) },
    });
    world.spawn(Mesh({ geometry: 'tiles' }));
    for (let x = 0; x < 14; x++) block([x, 1, -0.8], [1, 2, 1]);
    walk(3, -3, 200).forEach(({ at }, tick) => expectNear(at, [(tick + 1) / 20, 0, 0], 1e-3));
  });

  it.each([1, 30, 3000])('is stopped by a wall without thickness at %i units a second', async (speed) => {
    const { walk, ramp, place, expectStill } = await yard();
    ramp(90);
    walk(speed, 0, 60);
    expectNear(place(), [0.7, 0, 0], 1e-3);
    expectStill(speed, 0);
  });

  it('stays in a room of sheets with a ramp in it, however fast it runs, leaps or falls', async () => {
    const { sim, world, walker, place, ramp } = await yard();
    const sheet = (at: object, angles: object) =>
      world.spawn(
        Mesh({ geometry: 'plane' }),
        Transform({ ...at, scaleX: 20, scaleZ: 20 }),
        Orientation(euler(angles)),
      );
    sheet({ y: 4 }, {});
    for (const side of [-5, 5]) {
      sheet({ x: side }, { roll: Math.PI / 2 });
      sheet({ z: side }, { pitch: Math.PI / 2 });
    }
    ramp(20);
    world.set(walker, Walker, { maxFallSpeed: Infinity });
    const speed = fc
      .tuple(between(-1, 1), fc.constantFrom(0, 10, 1000, 1e5))
      .map(([share, most]) => share * most);
    fc.assert(
      fc.property(speed, speed, speed, (vx, vy, vz) => {
        world.set(walker, Walker, { vx, vy, vz });
        sim.step(2);
        const [x, y, z] = place();
        expect(Math.max(Math.abs(x), Math.abs(z))).toBeLessThan(4.71);
        expect(y).toBeGreaterThan(Math.max(0, x - 1) * Math.tan(radians(20)) - 0.01);
        expect(y).toBeLessThan(2.21);
      }),
      { numRuns: 200 },
    );
  });

  it.each([15, 45, 90, 135, 170])('rests in a corner of %i°, and walks out again', async (degrees) => {
    const { walk, block, place, expectStill } = await yard();
    const half = radians(degrees / 2);
    for (const side of [-1, 1]) block([4, 1, 0], [30, 4, 0], { yaw: side * half });
    walk(4, 0.1, 200);
    expectNear(place(), [4 - 0.3 / Math.sin(half), 0, 0], 0.01);
    expectStill(4, 0.1);
    const [x] = place();
    expect(walk(-3, 0, 20).at(-1)!.at[0]).toBeCloseTo(x - 1, 3);
  });

  it.each([
    [0.18, 0.28, 4],
    [0.34, 0.3, 0.5],
    [0.34, 0.4, 9],
    [0.05, 0.2, 4],
  ])('takes stairs of %f by %f at %f units a second, up and down on its feet', async (rise, run, speed) => {
    const { walk, block, place } = await yard();
    for (let i = 0; i < 6; i++) block([6 + i * run, (i + 0.5) * rise, 0], [10, rise, 20]);
    const ticks = Math.round((4.5 / speed) * 60);
    const up = walk(speed, speed / 3, ticks);
    expectNear(place(), [4.5, 6 * rise, 1.5], 0.05);
    const down = walk(-speed, 0, ticks);
    expect(place()[1]).toBeCloseTo(0, 2);
    expect([...up, ...down].filter(({ grounded }) => !grounded)).toEqual([]);
    expect(Math.min(...up.map(({ climbed }) => climbed))).toBeGreaterThan(-0.002);
    expect(Math.max(...down.map(({ climbed }) => climbed))).toBeLessThan(0.002);
  });

  it.each([0.37, 0.5, 0.9])('needs a jump for a ledge of %f, and falls off it', async (height) => {
    const { world, walker, walk, block, place, expectStill } = await yard();
    block([6, height / 2, 0], [10, height, 10]);
    expectNear(walk(4, 0, 40).at(-1)!.at, [0.7, 0, 0], 0.002);
    expectStill(4, 0);
    world.set(walker, Walker, { jump: true });
    expect(walk(2, 0, 60).at(-1)!.at[1]).toBeCloseTo(height, 2);
    expect(walk(-0.5, 0, 500).some(({ grounded }) => !grounded)).toBe(true);
    expect(place()[1]).toBeCloseTo(0, 2);
  });

  it('takes a bevelled kerb, and a threshold under a low lintel', async () => {
    const { walk, block, ramp, place } = await yard();
    ramp(60, 1, 0.3 / Math.sin(radians(60)));
    block([1.673, 0.15, 0], [1, 0.3, 4]);
    block([5, 0.08, 0], [0.4, 0.16, 4]);
    block([5, 2.5, 0], [0.4, 1, 4]);
    walk(1, 0, 420);
    expectNear(place(), [7, 0, 0], 0.05);
  });

  it.each([10, 30, 45])('walks up and down a slope of %i°, and stands on it', async (degrees) => {
    const { walk, ramp, place, expectStill } = await yard();
    ramp(degrees);
    const angle = radians(degrees);
    const up = walk(4, 1, 60);
    expectNear(place(), [4, 3 * Math.tan(angle) + 0.3 / Math.cos(angle) - 0.3, 1], 0.003);
    expectStill(0, 0);
    expect([...up, ...walk(-8, 0, 30)].every(({ grounded }) => grounded)).toBe(true);
    expectNear(place(), [0, 0, 1], 0.003);
  });

  it.each([48, 60, 80])('cannot walk or hop up a slope of %i°, and slides off it', async (degrees) => {
    const { world, walker, walk, ramp, place, expectStill } = await yard();
    ramp(degrees);
    expect(Math.max(...walk(6, 2, 60).map(({ at }) => at[1]))).toBeLessThan(0.002);
    expectStill(6, 0);
    const hops = Array.from(
      { length: 200 },
      () => (world.set(walker, Walker, { jump: true }), walk(6, 0, 1)[0]),
    );
    expect(Math.max(...hops.map(({ at }) => at[1]))).toBeLessThan(1.01);
    world.set(walker, Transform, { x: 1, y: 8 });
    walk(0, 0, 120);
    expect(place()[1]).toBeCloseTo(0, 2);
  });

  it('can stand, walk and jump where it is wedged between steep faces', async () => {
    const { world, walker, walk, ramp, place, expectStill } = await yard();
    ramp(65, 0);
    ramp(115, 0);
    world.set(walker, Transform, { x: 0.4, y: 4 });
    walk(0, 0, 90);
    expectNear(place(), [0, 0.3 / Math.cos(radians(65)) - 0.3, 0], 0.01);
    expectStill(0, 0);
    expect(walk(0, 2, 30).at(-1)!.at[2]).toBeCloseTo(1, 2);
    world.set(walker, Walker, { jump: true });
    expect(walk(0, 0, 15).at(-1)!.at[1]).toBeGreaterThan(1.3);
  });

  it('slides along the line where a ramp meets a ceiling', async () => {
    const { walk, ramp, block, place, expectStill } = await yard();
    ramp(20);
    block([0, 3, 0], [40, 1, 40]);
    walk(4, 2, 120);
    expect(place()[1]).toBeCloseTo(0.7, 2);
    expect(place()[2]).toBeCloseTo(4, 1);
    expectStill(4, 0);
  });

  it('stands still on a slope far from the origin', async () => {
    const { world, floor, walk, expectStill } = await yard({}, [2000, 300, -1500]);
    world.add(floor, Orientation(euler({ pitch: 0.4, roll: 0.3 })));
    walk(1, 2, 30);
    walk(0, 0, 5);
    expectStill(0, 0);
  });

  it('gets out of a floor and a thin wall that it was put in', async () => {
    const { world, walker, walk, block, place } = await yard();
    block([0, 2, 0], [0.2, 6, 8]);
    world.set(walker, Transform, { x: 0.03, y: -0.9 });
    walk(0, 0, 2);
    expectNear(place(), [0.4, 0, 0], 0.002);
  });

  it('rides a lift, and ignores its own meshes and passable ones', async () => {
    const { world, walker, floor, walk, block, place } = await yard();
    world.spawn(Mesh(), childOf(walker));
    world.add(block([2, 1, 0], [1, 9, 9]), Passable);
    for (let tick = 1; tick <= 120; tick++) {
      world.set(floor, Transform, { y: Math.sin(tick / 20) });
      expect(walk(2, 0, 1)[0].grounded).toBe(true);
    }
    expectNear(place(), [4, Math.sin(6), 0], 0.003);
  });

  it('refuses numbers that it cannot walk with', async () => {
    const { world, walker, walk } = await yard();
    world.set(walker, Walker, { maxSlope: 45 });
    expect(() => walk(0, 0, 1)).toThrow(/maxSlope 45.*in radians/);
  });

  it('neither enters a heap of blocks nor trembles in it, and comes to rest on its feet', async () => {
    const { sim, world, walker, floor, walk, place, state } = await yard();
    const leg = fc.record({
      angle: between(0, 6.3),
      speed: fc.constantFrom(1, 4, 9, 60),
      jump: fc.boolean(),
    });
    const heap = fc.array(anyPose, { minLength: 3, maxLength: 7 });
    const property = fc.property(heap, fc.array(leg, { minLength: 4, maxLength: 4 }), (poses, legs) => {
      for (const e of world.query(Mesh)) if (e !== floor) world.despawn(e);
      for (const pose of poses)
        world.spawn(Mesh(), ...poseParts({ ...pose, at: [pose.at[0], pose.at[1] / 2, pose.at[2]] }));
      const triangles = world.query(Mesh).flatMap((e) => trianglesOf(world, e));
      world.add(walker, Transform({ x: 0, y: 4, z: 0 }), Walker({ grounded: false, vy: 0 }));
      const check = (path: { at: Vec3 }[]) => {
        for (const { at } of path.filter((_, tick) => tick % 5 === 4)) {
          const room = [0.3, 0.9, 1.5].flatMap((up) =>
            triangles.map((t) => pointDistance(t, [at[0], at[1] + up, at[2]])),
          );
          expect(Math.min(...room, at[1] + 0.3)).toBeGreaterThan(0.297);
        }
      };
      for (const { angle, speed, jump } of legs) {
        const [x, , z] = place();
        const heading = Math.hypot(x, z) > 2 ? Math.atan2(-z, -x) + (angle - 3) / 9 : angle;
        world.set(walker, Walker, { jump });
        const path = walk(speed * Math.cos(heading), speed * Math.sin(heading), speed > 9 ? 5 : 50);
        check(path);
        const moves = path.slice(1).map(({ at }, i) => vec3.subtract([0, 0, 0], at, path[i].at));
        const reversals = moves
          .slice(1)
          .filter(
            (move, i) =>
              vec3.dot(move, moves[i]) < -0.5 * vec3.length(move) * vec3.length(moves[i]) &&
              vec3.length(move) > 0.002,
          );
        expect(reversals.length).toBeLessThan(5);
      }
      walk(0, 0, 1);
      sim.step(150);
      expect(state().grounded).toBe(true);
      const rest = place();
      expect(walk(0, 0, 10).at(-1)!.at).toEqual(rest);
    });
    fc.assert(property, { numRuns: 30 });
  });
});

it.each([0.2, 1, 5].flatMap((speed) => [0.1, 0.5, 3].map((thickness) => [speed, thickness])))(
  'a door that comes down at %f m/s and is %f m high does not push a walker through the floor',
  async (speed, thickness) => {
    const { sim, world, block, place } = await yard();
    const door = block([0, 2 + thickness / 2, 0], [4, thickness, 4]);
    const { y } = world.columns(Transform);
    const heights = Array.from({ length: 700 }, () => {
      y[door] = Math.max(thickness / 2, y[door] - speed / 60);
      return (sim.step(), place()[1]);
    });
    expect(Math.min(...heights)).toBeGreaterThan(-0.01);
  },
);

describe.each(['update', 'late'])('a platform that moves in the %s stage', (stage) => {
  async function aboard(move) {
    let isMoving = false;
    const run = (world) => isMoving && move(world, platform);
    const scene = await yard({ systems: [{ name: 'movePlatform', run, stage }] });
    const platform = scene.block([-1, 50, 0], [4, 0.2, 4]);
    scene.world.teleport(scene.walker, { y: 50.1 });
    scene.sim.step(2);
    isMoving = true;
    return { ...scene, platform };
  }
  const shift = (x, y, z) => (world, platform) => {
    const at = world.get(platform, Transform);
    world.set(platform, Transform, { x: at.x + x / 60, y: at.y + y / 60, z: at.z + z / 60 });
  };

  it.each([
    ['sideways', shift(3, 0, -2), [3, 50.1, -2]],
    ['up', shift(0, 30, 0), [0, 80.1, 0]],
    ['down', shift(0, -30, 0), [0, 20.1, 0]],
    ['round', (world, platform) => rotate(world, platform, [0, 1, 0], Math.PI / 120), [-1, 50.1, -1]],
  ])('carries a walker %s, also after a restore', async (_, move, end) => {
    const { sim, walk, place } = await aboard(move);
    const snapshot = sim.snapshot();
    expect(walk(0, 0, 60).every(({ grounded }) => grounded)).toBe(true);
    expectNear(place(), end, 0.01);
    const hash = sim.hash();
    await sim.restore(snapshot);
    expect(sim.step(60).hash()).toBe(hash);
  });

  it('does not carry it through a wall, twice as its child, or along a teleport', async () => {
    const walled = await aboard(shift(1, 0, 0));
    walled.block([1, 51.5, 0], [1, 2, 4]);
    expectNear(walled.walk(0, 0, 60)[59].at, [0.2, 50.1, 0], 0.01);

    const { world, walker, platform, walk } = await aboard(shift(1, 0, 0));
    world.setParent(walker, platform);
    setWorldPosition(world, walker, [0, 50.1, 0]);
    expectNear(walk(0, 0, 60)[59].at, [1, 50.1, 0], 0.01);

    const left = await aboard((world, platform) => world.teleport(platform, { x: 0.5 }));
    expectNear(left.walk(0, 0, 2)[1].at, [0, 50.1, 0], 0.01);
  });
});
