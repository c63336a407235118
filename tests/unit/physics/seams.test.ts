import fc from 'fast-check';
import { Transform, defineGame } from 'tandem-engine';
import {
  BodyShape,
  Character,
  RigidBody,
  bodyContactsEnded,
  bodyContactsOf,
  bodyContactsStarted,
  physics,
} from 'tandem-engine/physics';
import { simulate } from 'tandem-engine/testing';
import { MapSolid, mapLayer, setTile, spawnMap, tilemaps } from 'tandem-engine/tiled';
import { MapBody, mapBodies } from 'tandem-engine/tiled/physics';
import { describe, expect, test } from 'vitest';
import { stage } from './support';
import { CLASSES, gidOf, terrain } from './terrain';

const BOX = { width: 12, height: 16 };
const upright = RigidBody({ lockRotation: true });
const RIGID = [
  ['an upright box', upright, BOX],
  ['a free box', RigidBody, { width: 20, height: 16 }],
  ['a ball', RigidBody, { radius: 8 }],
  ['a capsule', upright, { radius: 6, height: 16 }],
];
const WALKERS = [
  ['a box character', Character, BOX],
  ['a capsule character', Character, { radius: 6, height: 16 }],
];

/** A frictionless mover, 16 high, on a map. `story` has its starts as "+class" and its ends as "-". */
async function onMap(rows, body, shape, place, gravity = -1000) {
  const level = terrain(rows);
  const plugins = [physics({ scale: 32, gravity: { y: gravity } }), tilemaps(), mapBodies()];
  const sim = await simulate(defineGame({ capacity: 512, plugins, assets: { level } }));
  const { world } = sim;
  const map = spawnMap(world, level, { layers: { Ground: [MapBody({ classes: CLASSES })] } });
  const mover = world.spawn(Transform(place), body, BodyShape({ ...shape, friction: 0 }));
  const kind = body === Character ? Character : RigidBody;
  const [story, met, left] = [[], [], []];
  function step(ticks, drive = {}, each = () => {}) {
    for (let i = 0; i < ticks; i++) {
      world.set(mover, kind, drive);
      sim.step();
      for (const { other } of bodyContactsStarted(world, mover)) {
        story.push(`+${world.get(other, MapSolid).class}`);
        met.push(other);
      }
      for (const { other } of bodyContactsEnded(world, mover)) {
        story.push('-');
        left.push(other);
      }
      each();
    }
  }
  return {
    world,
    story,
    met,
    left,
    step,
    at: () => world.get(mover, Transform),
    speed: () => world.get(mover, kind),
    touching: () => bodyContactsOf(world, mover).map(({ other }) => other),
    paint: (column, row, cell) =>
      setTile(world, mapLayer(world, map, 'Ground'), column, row, gidOf(cell) || null),
  };
}

describe.each([...RIGID, ...WALKERS])('%s', (_, body, shape) => {
  test.each([
    ['of two classes', ['##ii'.repeat(12)], false],
    ['of uneven depth', ['#'.repeat(48), '#.'.repeat(24)], true],
    ['of polygons', ['o#oo'.repeat(12)], true],
    ['of concave polygons', ['nn#n'.repeat(12)], true],
    ['of one-way boxes and lines', ['-__-'.repeat(12)], true],
    ['of two one-way classes', ['--=='.repeat(12)], false],
  ])('keeps its speed and its contact on a floor %s', async (_, rows, isOneSurface) => {
    // A box that is free to turn lies flat up to its own length in a tick.
    for (const vx of [47, -310, shape.width === 20 ? 1150 : 1900]) {
      const x = vx > 0 ? 30 : 730;
      const { step, at, story, touching } = await onMap(rows, body, shape, { x, y: 14 });
      step(30);
      step(1, { vx });
      const ticks = Math.floor(Math.min(80, (650 * 60) / Math.abs(vx)));
      step(ticks - 1, {}, () => {
        expect(Math.abs(at().y - 8)).toBeLessThan(0.4);
        expect(touching()).not.toEqual([]);
      });
      expect(Math.abs(at().x - x - (vx * ticks) / 60)).toBeLessThan(0.5);
      if (isOneSurface) expect(story).toHaveLength(1);
    }
  });

  test('falls freely along a wall against which it is pressed', async () => {
    const rows = Array.from({ length: 40 }, (_, row) => (row % 4 < 2 ? '..#.' : '..##'));
    const x = 32 - (shape.width ?? 2 * shape.radius) / 2;
    const { step, at, story } = await onMap(rows, body, shape, { x, y: -20 });
    step(60, { vx: 120 });
    expect(Math.abs(at().y + 520)).toBeLessThan(4);
    expect(story).toEqual(['+']);
  });

  test('is stopped by a wall of the same tiles as its floor, which is a new contact', async () => {
    const { step, at, story } = await onMap(['....#', 'o#o##'], body, shape, { x: 20, y: -7 });
    step(60, { vx: 100 });
    expect(at().x).toBeLessThan(59);
    expect(story).toEqual(['+', '+']);
  });

  test.each([100, 3000])('enters and leaves a pool of many shapes once, at %d', async (vx) => {
    const rows = ['.....~.~~.~.....', '...~~~~~~~~~~...', '....~~.~.~~.....'];
    const { step, story, met, left } = await onMap(rows, body, { ...shape, height: 30 }, { y: -24 }, 0);
    step(18000 / vx, { vx });
    expect(story).toEqual(['+water', '-']);
    expect(left).toEqual(met);
  });

  test('meets each class of sensor, and each separate pool', async () => {
    const { step, story } = await onMap(['..~~^^...~..'], body, shape, { y: -8 }, 0);
    step(120, { vx: 100 });
    expect(story).toEqual(['+water', '+lava', '-', '-', '+water', '-']);
  });

  test.each(['#', '-', '~'])('at rest, does not notice an edit of the "%s" tiles elsewhere', async (cell) => {
    const isPool = cell === '~';
    const place = { x: 40, y: isPool ? -8 : 9 };
    const scene = await onMap([cell.repeat(9)], body, shape, place, isPool ? 0 : -1000);
    const { world, step, at, story, paint, touching } = scene;
    step(150);
    const { y } = at();
    paint(7, 0, '.');
    step(5, {}, () => expect(at().y).toBeCloseTo(y, 1));
    expect(story).toHaveLength(1);
    expect(touching().map((e) => world.get(e, BodyShape).width)).toEqual([7 * 16]);
    for (const column of [1, 2, 3]) paint(column, 0, '.');
    step(5);
    expect(story.slice(1)).toEqual(['-']);
  });

  test('finds no ledge inside a block of one-way tiles', async () => {
    const rows = ['..---..', '..---..', '..---..', '-------', '.......', '.......', '#######'];
    const { step, at } = await onMap(rows, body, shape, { x: 56, y: -30 });
    step(60);
    expect(at().y).toBeCloseTo(-88, 0);
  });
});

describe.each([RIGID[0], RIGID[2], RIGID[3], ...WALKERS])('%s on slopes', (_, body, shape) => {
  const hill = (ramp, fill) => [
    ...Array.from({ length: 8 }, (_, row) => `${'.'.repeat(11 - row)}${ramp}${fill.repeat(row + 3)}`),
    '#'.repeat(15),
  ];

  test.each([
    ['solid', hill('/', '#')],
    ['one-way', hill('r', '.')],
  ])('goes up a %s one from its foot', async (_, rows) => {
    for (const vx of [60, 170, 400]) {
      const { step, at } = await onMap(rows, body, shape, { x: 30, y: -114 });
      step(30);
      step(Math.round(7200 / vx), { vx });
      // At most, the slope halves the speed that it is given in each tick.
      expect(at().x).toBeGreaterThan(85);
      expect(at().y).toBeGreaterThan(at().x - 64 - 121);
    }
  });

  if (body === Character) {
    test('walks over a hill in one contact', async () => {
      const rows = ['...../#\\.....', '..../###\\....', '.../#####\\...', '#############'];
      const { step, story, speed } = await onMap(rows, body, shape, { x: 16, y: -39 });
      step(10);
      step(110, { vx: 97 }, () => expect(speed().grounded).toBe(true));
      expect(story).toEqual(['+']);
    });
  } else {
    test('slides down one as down a single plane', async () => {
      const { step, speed, story } = await onMap(hill('/', '#'), body, shape, { x: 176, y: 0 });
      step(12);
      const { vx } = speed();
      step(24);
      // Along 45°, gravity gives half of itself to each axis.
      expect(speed().vx - vx).toBeCloseTo((-500 * 24) / 60, 0);
      expect(story).toEqual(['+']);
    });
  }
});

test('a body that is thrown onto any flat floor, or ceiling, keeps its speed along it', async () => {
  const anyThrow = fc.record({
    mover: fc.constantFrom(RIGID[0], RIGID[2], RIGID[3], ...WALKERS),
    tiles: fc.array(fc.constantFrom(...'#io'), { minLength: 50, maxLength: 50 }),
    height: fc.integer({ min: 0, max: 600 }).map((tenths) => 8 + tenths / 10),
    x: fc.integer({ min: 3800, max: 4200 }).map((tenths) => tenths / 10),
    // A slower body would go to sleep.
    vx: fc.integer({ min: -500, max: 500 }).filter((vx) => Math.abs(vx) > 20),
    isCeiling: fc.boolean(),
  });
  const property = fc.asyncProperty(
    anyThrow,
    async ({ mover: [, body, shape], tiles, height, x, vx, isCeiling }) => {
      const place = { x, y: isCeiling ? -16 - height : height };
      const { step, speed, at } = await onMap([tiles.join('')], body, shape, place, isCeiling ? 1000 : -1000);
      step(1, { vx });
      step(39);
      expect(Math.abs(speed().vx - vx)).toBeLessThan(2);
      expect(Math.abs(at().y - (isCeiling ? -24 : 8))).toBeLessThan(0.5);
    },
  );
  await fc.assert(property, { numRuns: 30 });
});

test('a crate that rests across a seam goes to sleep', async () => {
  const { step, speed, at } = await onMap(['o#oo'], RigidBody, { width: 15.5, height: 16 }, { x: 24, y: 12 });
  step(200);
  expect(speed()).toMatchObject({ vx: 0, vy: 0, spin: 0 });
  expect(at().y).toBeCloseTo(8, 0);
});

test('a step of one unit still stops a slow crate', async () => {
  const { sim, solid, floor, crate, at } = await stage();
  floor();
  solid(150, -9, { width: 100, height: 20 });
  const e = crate(50, 25, { vx: 40, lockRotation: true }, { friction: 0 });
  sim.step(60);
  expect(at(e).x).toBeCloseTo(75, 0);
});

test('a crate slides over the seams of scenery that was placed by hand, and along a polyline', async () => {
  const { sim, world, solid, crate } = await stage();
  for (let i = 0; i < 10; i++) solid(i * 60, -10, { width: 60, height: 20 });
  solid(0, 500, { shape: 'polyline', points: Array.from({ length: 12 }, (_, i) => [i * 60 - 60, 0]) });
  const crates = [35, 535].map((y) => crate(0, y, { vx: 170, lockRotation: true }, { friction: 0 }));
  sim.step(150);
  for (const e of crates) expect(world.get(e, RigidBody).vx).toBeCloseTo(170, 0);
});
