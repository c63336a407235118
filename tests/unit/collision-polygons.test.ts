import fc from 'fast-check';
import {
  Collider,
  Transform,
  Velocity,
  childOf,
  collidersAt,
  collidersInBox,
  collidersInCircle,
  contactsOf,
  indexColliders,
  isTouching,
  nearestCollider,
  raycastAllColliders,
  raycastColliders,
} from 'tandem-engine';
import { describe, expect, it } from 'vitest';
import { anyShape, anyVelocity, arena, distance, near } from './collision-support';

const pairs = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]]));
/** Open at the top, with a floor at y = 0 between walls at x = ±30. */
const CUP = pairs(-40, -10, 40, -10, 40, 50, 30, 50, 30, 0, -30, 0, -30, 50, -40, 50);
const WEDGE = pairs(0, 0, 40, 0, 40, 40);
const RUNS = { numRuns: 100 };

// A second opinion, from the outline alone.

const edgesOf = (points) => points.map((point, i) => [points.at(i - 1), point]);

function holds(points, x, y) {
  const crosses = ([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax);
  return edgesOf(points).filter(crosses).length % 2 === 1;
}

function toOutline(points, shape) {
  const asBox = ([[ax, ay], [bx, by]]) => {
    const [width, angle] = [Math.hypot(bx - ax, by - ay), Math.atan2(by - ay, bx - ax)];
    return { x: (ax + bx) / 2, y: (ay + by) / 2, width, height: 1e-9, angle };
  };
  return Math.min(...edgesOf(points).map((edge) => distance(asBox(edge), shape)));
}

const gapTo = (points, shape) => (holds(points, shape.x, shape.y) ? 0 : toOutline(points, shape));

/** A star with arms of any length, turned, stretched and perhaps mirrored; `outline` is in the world. */
const anyPolygon = fc
  .record({
    arms: fc.array(fc.integer({ min: 5, max: 60 }), { minLength: 3, maxLength: 12 }),
    angle: fc.constantFrom(0, 0.75, -2),
    scaleX: fc.constantFrom(1, -1, 1.5),
    offsetX: fc.constantFrom(0, 7),
  })
  .map(({ arms, angle, scaleX, offsetX }) => {
    const turn = (i) => (2 * Math.PI * i) / arms.length;
    const points = arms.map((arm, i) => [arm * Math.cos(turn(i)), arm * Math.sin(turn(i))]);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const outline = points
      .map(([x, y]) => [(x + offsetX) * scaleX, y])
      .map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
    const spawn = (world, more = {}) =>
      world.spawn(Transform({ angle, scaleX }), Collider({ points, offsetX, ...more }));
    return { outline, spawn };
  });

async function forAny(arbitraries, check) {
  const scene = await arena({}, { capacity: 64 });
  scene.sim.simulation.watch = (work) => work();
  const empty = scene.sim.snapshot();
  const property = fc.property(...arbitraries, (...values) => {
    scene.sim.restore(empty);
    check(scene, ...values);
  });
  fc.assert(property, RUNS);
}

describe('any polygon', () => {
  it('touches, and is found by, exactly what overlaps its area', () =>
    forAny([anyPolygon, anyShape(70)], ({ sim, world, spawn }, polygon, shape) => {
      const gap = gapTo(polygon.outline, shape);
      fc.pre(gap === 0 || gap > 0.05);
      const zone = polygon.spawn(world, { sensor: true });
      const query = shape.radius ? collidersInCircle : collidersInBox;
      for (const source of [world, indexColliders(world)]) {
        expect(query(source, shape)).toEqual(gap ? [] : [zone]);
      }
      const body = spawn(shape);
      sim.step();
      expect(isTouching(world, body)).toBe(!gap);
    }));

  it('has its nearest point on its outline, from inside too', () =>
    forAny([anyPolygon, anyShape(70)], ({ world }, { outline, spawn }, { x, y }) => {
      spawn(world);
      const hit = nearestCollider(world, { x, y });
      expect([
        hit.distance,
        Math.hypot(hit.x - x, hit.y - y),
        toOutline(outline, { x: hit.x, y: hit.y }),
      ]).toEqual(near(gapTo(outline, { x, y }), toOutline(outline, { x, y }), 0));
    }));

  it('is hit once by a ray, where that first meets it', () =>
    forAny([anyPolygon, anyShape(90), anyVelocity(1)], ({ world }, { outline, spawn }, shape, { vx, vy }) => {
      const { x, y, radius = 0 } = shape;
      const length = Math.hypot(vx, vy);
      fc.pre(length > 0 && gapTo(outline, { x, y, radius }) > 0.01);
      spawn(world);
      const hits = raycastAllColliders(world, { x, y, directionX: vx, directionY: vy, radius });
      const after = (way) => ({ x: x + (vx * way) / length, y: y + (vy * way) / length, radius });
      const free = hits[0]?.distance ?? 300;
      for (let way = 0; way < free - 0.1; way += 5) expect(gapTo(outline, after(way))).toBeGreaterThan(0);
      expect(hits.length).toBeLessThan(2);
      for (const hit of hits) {
        expect([toOutline(outline, after(free)), toOutline(outline, { x: hit.x, y: hit.y })]).toEqual(
          near(0, 0),
        );
        expect(hit.normalX * vx + hit.normalY * vy).toBeLessThan(1e-6);
      }
    }));

  it('is passed by nothing at any speed, whichever of the two moves', () =>
    forAny(
      [anyPolygon, anyShape(1), fc.constantFrom(0.2, 1, 300), fc.boolean(), fc.boolean()],
      ({ sim, world, spawn, enters, at }, polygon, shape, speed, sensor, polygonMoves) => {
        fc.pre(!(shape.width > 40));
        const wall = polygon.spawn(world, { sensor, response: polygonMoves ? 'push' : 'none' });
        const body = spawn({ ...shape, x: -200, y: 0, response: polygonMoves ? 'none' : 'push' });
        world.add(polygonMoves ? wall : body, Velocity({ x: (polygonMoves ? -1000 : 1000) * speed }));
        const [lowest, highest] = [Math.min, Math.max].map((pick) =>
          pick(...polygon.outline.map(([, y]) => y)),
        );
        fc.pre(lowest < -1 && highest > 1 && (speed > 0.2 || holds(polygon.outline, 0, 0)));
        sim.step();
        expect(enters()).toEqual([[wall, body]]);
        if (sensor) return;
        const [x, y] = at(body).map((value, axis) => value - at(wall)[axis]);
        const slimmer = shape.radius
          ? { radius: shape.radius - 0.1 }
          : { width: shape.width - 0.2, height: shape.height - 0.2 };
        expect(gapTo(polygon.outline, { ...shape, ...slimmer, x, y })).toBeGreaterThan(0);
      },
    ));

  it('pushes out what is placed inside', () =>
    forAny([anyPolygon, anyShape(30)], ({ sim, world, spawn, at }, polygon, shape) => {
      fc.pre(!(shape.width > 40));
      polygon.spawn(world);
      const body = spawn({ ...shape, response: 'push' });
      sim.step(3);
      const slimmer = shape.radius
        ? { radius: shape.radius - 0.1 }
        : { width: shape.width - 0.2, height: shape.height - 0.2 };
      const [x, y] = at(body);
      expect(gapTo(polygon.outline, { ...shape, ...slimmer, x, y })).toBeGreaterThan(0);
    }));
});

it('lets a box walk from a floor up a wedge', async () => {
  const { sim, world, spawn, at } = await arena();
  spawn({ y: -5, width: 400, height: 10 });
  spawn({ points: WEDGE });
  const box = spawn({ x: -15, y: 5, width: 10, height: 10, vx: 40, response: 'push' });
  sim.step();
  // Ten units to the foot, and then half of the other thirty along each axis.
  expect(at(box)).toEqual(near(10, 20));
  expect(contactsOf(world, box)).toMatchObject([
    { x: expect.closeTo(15), normalY: expect.closeTo(Math.SQRT1_2) },
  ]);
});

it('gives a contact for each side of a concave polygon, with one start and one end', async () => {
  const { sim, world, spawn, at, enters, exits } = await arena();
  const cup = spawn({ points: CUP });
  const box = spawn({ y: 20, width: 10, height: 10, vx: 100, vy: -100, response: 'push' });
  sim.step();
  expect([at(box), enters()]).toEqual([near(25, 5), [[cup, box]]]);
  await sim.load(await sim.save());
  sim.step();
  const normals = contactsOf(world, box).map(({ normalX, normalY }) => String([normalX, normalY]));
  expect([normals.sort(), enters(), exits()]).toEqual([['-1,0', '0,1'], [], []]);
  world.teleport(box, { y: 200 });
  sim.step();
  expect(exits()).toEqual([[cup, box]]);
});

it('lets a concave body fall over a post, and carries it with a parent', async () => {
  const { sim, world, spawn, at } = await arena();
  spawn({ points: WEDGE, x: -20 });
  const lid = spawn({ points: CUP, angle: Math.PI, y: 200, vy: -1000, response: 'push' });
  const zone = spawn({ points: WEDGE, y: -100, sensor: true }, childOf(lid));
  sim.step();
  expect(at(lid)).toEqual(near(0, 40));
  expect(collidersAt(world, { x: -30, y: 135 })).toEqual([zone]);
});

it('fills both loops of an outline that crosses itself', async () => {
  const { world, spawn } = await arena();
  spawn({ points: pairs(-10, -10, 10, 10, 10, -10, -10, 10) });
  const found = pairs(-8, 0, 8, 0, 0, 8, 0, -8).map(([x, y]) => collidersAt(world, { x, y }).length);
  expect(found).toEqual([1, 1, 0, 0]);
});

describe('the limit on crossings', () => {
  /** A ribbon along x, which is 20 wide at every tenth x and twisted halfway between. */
  function ribbon(twists) {
    const edge = Array.from({ length: twists + 1 }, (_, i) => [10 * i, i % 2 ? 10 : -10]);
    return [...edge, ...edge.map(([x, y]) => [x, -y]).reverse()];
  }

  it('allows 256, and fills every loop', async () => {
    const { world, spawn } = await arena();
    spawn({ points: ribbon(256) });
    for (let x = 1; x < 2560; x += 10) {
      const found = pairs(x, 5, x + 4, 5).map(([x, y]) => collidersAt(world, { x, y }).length);
      expect(found).toEqual([1, 0]);
    }
  });

  it('refuses one more', async () => {
    const { spawn } = await arena();
    expect(() => spawn({ points: ribbon(257) })).toThrow(/Collider.points.*crosses itself at most 256 times/);
  });

  it('refuses points that are tangled in place', async () => {
    const { sim, world, spawn } = await arena();
    world.get(spawn({ points: ribbon(1) }), Collider).points.splice(0, 4, ...ribbon(257));
    expect(() => sim.step()).toThrow(/516 points crosses itself too often.*list the points in order/);
  });
});

it('follows points that are changed in place', async () => {
  const { world, spawn } = await arena();
  const wedge = spawn({ points: WEDGE });
  const height = () => raycastColliders(world, { x: 20, y: 100, directionX: 0, directionY: -1 }).y;
  expect(height()).toBeCloseTo(20);
  world.get(wedge, Collider).points[2][1] = 80;
  expect(height()).toBeCloseTo(40);
});

it.each([[[]], [pairs(0, 0, 1, 1)], [pairs(0, 0, 1, NaN, 2, 0)], [[0, 0, 1, 1, 2, 0]], ['wedge']])(
  'refuses the points %j',
  async (points) => {
    const { spawn } = await arena();
    expect(() => spawn({ points })).toThrow('Give 3 to 10000 pairs of finite numbers');
  },
);

it('warns of a polygon with no area', async () => {
  const { sim, spawn } = await arena();
  spawn({ points: pairs(0, 0, 1, 1, 2, 2) });
  sim.step(61);
  expect(sim.warnings.join()).toContain('A polygon Collider has no area');
});
