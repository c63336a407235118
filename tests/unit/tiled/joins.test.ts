// However a map is cut into colliders, it behaves as the surface that was drawn.
import fc from 'fast-check';
import {
  Collider,
  ContactStarted,
  Transform,
  Velocity,
  contactsEnded,
  contactsOf,
  contactsStarted,
  raycastColliders,
} from 'tandem-engine';
import { checkDeterminism } from 'tandem-engine/testing';
import { MapCollider, MapSolid, fillTiles, setTile } from 'tandem-engine/tiled';
import { beforeAll, describe, expect, it } from 'vitest';
import { mapJson, objectLayer, tileLayer, tileset } from '../../support/tiled-maps';
import { gameOf, open } from './support';

const corners = (...points) => points.map(([x, y]) => ({ x, y }));
const drawn = (...points) => ({ objects: [{ x: 0, y: 0, polygon: corners(...points) }] });
const RISE = drawn([0, 16], [16, 0], [16, 16]);
const [ROCK, ICE, ROCK_RISE, ICE_RISE, LOW_RISE, HIGH_RISE, COIN] = [1, 2, 3, 4, 5, 6, 7];
const [FRAME, DOUBLE_FRAME, RISING_LINE] = [8, 9, 10];
const line = (...points) => ({ x: 0, y: 0, polyline: corners(...points) });
/** A line along the top, right, bottom or left of its cell. */
const SIDE_LINES = [11, 12, 13, 14];
const BORDER = line([0, 0], [16, 0], [16, 16], [0, 16], [0, 0]);
const FLIP_X = 0x80000000;
const tiles = [
  { type: 'rock' },
  { type: 'ice' },
  { type: 'rock', objectgroup: RISE },
  { type: 'ice', objectgroup: RISE },
  { type: 'rock', objectgroup: drawn([0, 16], [16, 8], [16, 16]) },
  { type: 'rock', objectgroup: drawn([0, 8], [16, 0], [16, 16], [0, 16]) },
  { type: 'coin', objectgroup: { objects: [{ x: 0, y: 0, width: 16, height: 16, ellipse: true }] } },
  { type: 'rock', objectgroup: { objects: [BORDER] } },
  { type: 'rock', objectgroup: { objects: [BORDER, BORDER] } },
  { type: 'rock', objectgroup: { objects: [line([0, 16], [16, 0])] } },
  ...SIDE_LINES.map((_, i) => ({
    type: 'rock',
    objectgroup: { objects: [{ ...BORDER, polyline: BORDER.polyline.slice(i, i + 2) }] },
  })),
].map((tile, id) => ({ id, ...tile }));
const tilesets = [tileset({ tiles })];
const EMPTY = mapJson([{ type: 'tilelayer', name: 'Ground' }], { infinite: true, tilesets });
/** Chunks meet at column 0 and row 0. */
const AREA = { column: -12, row: -12, columns: 24, rows: 24 };

let scene;
let blank;
beforeAll(async () => {
  scene = await open(EMPTY);
  scene.sim.simulation.watch = (work) => work();
  blank = scene.sim.snapshot();
});

/** Empties the world, and paints a map if there is a function from column and row to tile. */
function begin(paint, settings = {}) {
  const { sim, world, layer } = scene;
  sim.restore(blank);
  if (paint) {
    fillTiles(world, layer(), AREA, paint);
    world.add(layer(), MapCollider(settings));
  }
  return world;
}

/** Plays a body, and gives what it did and heard in each tick. `steer` may change its velocity. */
function play({ x, y, vx = 0, vy = 0, ...collider }, ticks, steer = () => {}) {
  const { sim, world } = scene;
  const body = world.spawn(Transform({ x, y }), Velocity({ x: vx, y: vy }), Collider(collider));
  return Array.from({ length: ticks }, (_, tick) => {
    world.set(body, Velocity, steer(world.get(body, Velocity), tick, body) ?? {});
    sim.step();
    const [{ x, y }, velocity] = [world.get(body, Transform), world.get(body, Velocity)];
    const [starts, ends] = [[...contactsStarted(world, body)], [...contactsEnded(world, body)]];
    return { x, y, vx: velocity.x, vy: velocity.y, starts, ends, contacts: contactsOf(world, body) };
  });
}

const all = (run, key) => run.flatMap((tick) => tick[key]);
const normalsOf = (contacts) => [
  ...new Set(contacts.map((c) => String([c.normalX, c.normalY].map((n) => Math.round(n * 50) / 50 + 0)))),
];

/** The same path, and the same normals in each tick. With `events`, also the same starts and ends. */
function expectAlike(run, model, events) {
  const told = (tick) => [
    normalsOf(tick.contacts),
    events && [normalsOf(tick.starts), tick.starts.length, tick.ends.length, tick.contacts.length],
  ];
  const strayed = run.findIndex((tick, i) =>
    ['x', 'y', 'vx', 'vy'].some((key) => Math.abs(tick[key] - model[i][key]) > (key[0] === 'v' ? 0.5 : 0.05)),
  );
  expect(run[strayed]).toEqual(model[strayed]);
  expect(run.map(told)).toEqual(model.map(told));
}

// Whole numbers put corners exactly on joins.
const whole = (min, max) => fc.integer({ min, max });
const anyBody = fc.oneof(
  fc.record({ width: whole(1, 12).map((n) => 2 * n), height: whole(1, 12).map((n) => 2 * n) }),
  fc.record({ radius: whole(1, 12) }),
);
const halfOf = ({ radius, width, height }) => (radius ? [radius, radius] : [width / 2, height / 2]);
const anyNoise = fc.array(whole(0, 7), { minLength: 37, maxLength: 37, size: 'max' });
const noiseAt = (noise, column, row) => noise[(column * 7 + row * 11 + 999) % 37];
const RUNS = { numRuns: 40 };

describe('a flat face of ragged, edited tiles acts as one box', () => {
  const anyCase = fc.record({
    body: anyBody,
    noise: anyNoise,
    mixed: fc.boolean(),
    response: fc.constantFrom('push', 'bounce'),
    along: whole(-40, 40),
    speed: whole(-5, 5).map((n) => n * 60),
    // Below 0, it begins sunk into the face.
    height: whole(-3, 6),
    pull: fc.constantFrom(0, 17, 60),
  });

  it.each([
    ['a floor', 0, 1, {}],
    ['a ceiling', 0, -1, {}],
    ['a left wall', 1, 0, {}],
    ['a right wall', -1, 0, {}],
    ['a one-way floor', 0, 1, { oneWay: true }],
  ])('as %s', (_, outX, outY, settings) => {
    fc.assert(
      fc.property(anyCase, ({ body, noise, mixed, response, along, speed, height, pull }) => {
        const depthOf = (column, row) => Math.floor(-outX * (column + 0.5) + outY * (row + 0.5));
        const tileAt = (column, row, salt = 0) => {
          const roll = noiseAt(noise, column + salt, row);
          const depth = depthOf(column, row);
          if (depth < 0 || depth > 3 || (depth > 1 && (settings.oneWay || roll < 3))) return null;
          return mixed && roll % 2 ? ICE : ROCK;
        };
        const out = halfOf(body)[Math.abs(outY)] + (settings.oneWay ? Math.abs(height) : height);
        const start = {
          ...body,
          response,
          restitution: 0.9,
          x: outX ? outX * out : along,
          y: outY ? outY * out : along,
          vx: outX ? 0 : speed,
          vy: outY ? 0 : speed,
        };
        const steer = ({ x, y }) => ({ x: x - outX * pull, y: y - outY * pull });

        const world = begin(tileAt, settings);
        const run = play(start, 24, (velocity, tick) => {
          // Recuts the pieces under the body, and leaves the face as it is.
          const edit = (column, row) => tileAt(column, row, tick);
          if (tick % 8 === 5) fillTiles(world, scene.layer(), AREA, edit);
          return steer(velocity);
        });
        begin().spawn(
          Transform({ x: -200 * outX, y: -200 * outY }),
          Collider({ width: 400, height: 400, ...settings }),
        );
        const lifted = height < 0 &&
          !settings.oneWay && { x: start.x - outX * height, y: start.y - outY * height };
        expectAlike(run, play({ ...start, ...lifted }, 24, steer), !mixed);
      }),
      RUNS,
    );
  });
});

it.each([{}, { oneWay: true }])('a long slope of tiles acts as one turned box, with %j', (settings) => {
  const anyCase = fc.record({
    body: anyBody,
    noise: anyNoise,
    mixed: fc.boolean(),
    filled: fc.boolean(),
    response: fc.constantFrom('push', 'bounce'),
    x: whole(-30, 30),
    vx: whole(-3, 3).map((n) => n * 60),
    // Not whole, or an impact could fall exactly between two ticks. The lowest surely touches.
    height: whole(0, 5).map((n) => n * 1.0137 - 0.0004),
  });
  fc.assert(
    fc.property(anyCase, ({ body, noise, mixed, filled, response, x, vx, height }) => {
      const isIce = (column, row) => mixed && noiseAt(noise, column, row) % 2;
      const tileAt = (column, row) => {
        const depth = column + row + 1;
        if (depth === 0) return isIce(column, row) ? ICE_RISE : ROCK_RISE;
        return filled && depth > 0 && depth < 4 ? (isIce(column, row) ? ICE : ROCK) : null;
      };
      const clear = body.radius ? body.radius * Math.SQRT2 : (body.width + body.height) / 2;
      const start = { ...body, response, restitution: 0.9, x, y: x + clear + height, vx };
      const steer = ({ y }) => ({ y: y - 17, ...(response === 'push' && { x: vx }) });
      begin(tileAt, settings);
      const run = play(start, 24, steer);
      begin().spawn(
        Transform({ x: 200 * Math.SQRT1_2, y: -200 * Math.SQRT1_2, angle: Math.PI / 4 }),
        Collider({ width: 800, height: 400, ...settings }),
      );
      expectAlike(run, play(start, 24, steer), !mixed);
    }),
    RUNS,
  );
});

describe('hills', () => {
  /** Each stretch has its tiles, and the height of the ground at the end of each, in pixels. */
  const STRETCHES = [
    [[ROCK, 0]],
    [[ROCK_RISE, 16]],
    [[ROCK_RISE + FLIP_X, -16]],
    [
      [LOW_RISE, 8],
      [HIGH_RISE, 8],
    ],
  ];

  function hills(stretches) {
    const tops = [];
    const line = [[-192, 0]];
    // A valley's floor is wider than any body.
    const steps = [0, 0, ...stretches.flatMap((i) => (i === 2 ? [2, 0, 0] : i))].flatMap((i) => STRETCHES[i]);
    for (let i = 0; i < 24; i++) {
      const [x, y] = line.at(-1);
      const [tile, rise] = steps[i] ?? STRETCHES[0][0];
      tops.push({ tile, row: -Math.ceil(Math.max(y, y + rise) / 16) });
      line.push([x + 16, y + rise]);
    }
    const tileAt = (column, row) => {
      const top = tops[column + 12];
      return row < top.row ? null : row === top.row ? top.tile : ROCK;
    };
    return { tileAt, outline: [...line, [192, -192], [-192, -192]] };
  }

  const anyWalk = fc.record({
    body: anyBody,
    stretches: fc.array(whole(0, 3), { minLength: 6, maxLength: 9 }),
    speed: fc.constantFrom(120, 240, 197),
    offset: fc.constantFrom(0, 0.371),
  });

  it.each([{}, { oneWay: true }])(
    'are walked over without a stop, as one polygon is, with %j',
    (settings) => {
      fc.assert(
        fc.property(anyWalk, ({ body, stretches, speed, offset }) => {
          const { tileAt, outline } = hills(stretches);
          const start = { ...body, response: 'push', x: -176 + offset, y: halfOf(body)[1] };
          const steer = ({ y }) => ({ x: speed, y: Math.min(y, 0) - 60 });
          begin(tileAt, settings);
          const run = play(start, 70, steer);
          run.slice(1).forEach(({ x, starts }, i) => {
            // Up 45 degrees, a body keeps half of what is left after its fall.
            expect(x - run[i].x).toBeGreaterThan((speed + steer({ y: run[i].vy }).y) / 120 - 0.01);
            if (run[i].contacts.length) expect(starts).toEqual([]);
          });
          for (const { normalY } of [...all(run, 'starts'), ...all(run, 'contacts')]) {
            expect(normalY).toBeGreaterThan(0.7);
          }
          // Exactly in a bend, either side may be met first.
          if (!offset) return;
          begin().spawn(Collider({ points: outline, ...settings }));
          const model = play(start, 70, steer);
          const summary = (tick) => [tick.starts.length, tick.ends.length, tick.contacts.length > 0];
          expect(run.at(-1).x).toBeCloseTo(model.at(-1).x, 1);
          expect(run.map(summary)).toEqual(model.map(summary));
        }),
        { numRuns: RUNS.numRuns / 2 },
      );
    },
  );

  it('are hit by a ray at a join with the normal of the surface', () => {
    const world = begin((column, row) => (column + row + 1 < 0 ? null : column + row + 1 ? ICE : ROCK_RISE));
    for (const [directionX, directionY] of [
      [1, 0],
      [0, -1],
      [1, -1],
    ]) {
      for (const at of [-16, 0, 32]) {
        const ray = { x: at - 40 * directionX, y: at - 40 * directionY, directionX, directionY };
        const hit = raycastColliders(world, ray);
        expect([hit.x, hit.y, hit.normalX, hit.normalY]).toEqual(
          [at, at, -Math.SQRT1_2, Math.SQRT1_2].map((value) => expect.closeTo(value, 3)),
        );
        expect(world.get(hit.entity, MapSolid).class).toBe('rock');
      }
    }
  });
});

describe('sensor tiles', () => {
  it('start when a body enters their area and end when it leaves, at any speed, through edits', () => {
    const anyCase = fc.record({
      body: anyBody,
      noise: anyNoise,
      y: whole(-3, 3),
      speed: fc.constantFrom(420, 1000, 30_000),
      range: fc.constantFrom(Infinity, 0),
    });
    fc.assert(
      fc.property(anyCase, ({ body, noise, y, speed, range }) => {
        // A pool from x = -96 to 96 whose top and bottom are ragged, out of the body's way.
        const tileAt = (column, row, salt = 0) => {
          const away = Math.abs(row + 0.5);
          const isWet = away < 1 || (away < 2 && noiseAt(noise, column + salt, row) < 4);
          return Math.abs(column + 0.5) < 6 && isWet ? ROCK : null;
        };
        const world = begin(tileAt, { sensor: true, range });
        const run = play({ ...body, x: -130.5, y, vx: speed }, 40, (_, tick) => {
          if (tick % 5 === 4)
            fillTiles(world, scene.layer(), AREA, (column, row) => tileAt(column, row, tick));
        });
        const reach = 96 + halfOf(body)[0];
        const ticksWith = (key) => run.flatMap((tick, i) => tick[key].map(() => i));
        expect(ticksWith('starts')).toEqual([run.findIndex(({ x }) => x >= -reach)]);
        expect(ticksWith('ends')).toEqual([run.findIndex(({ x }) => x > reach + 0.01)]);
        expect(normalsOf(all(run, 'starts'))).toEqual(['-1,0']);
        expect(run.filter(({ contacts }) => contacts.length > 1)).toEqual([]);
      }),
      RUNS,
    );
  });

  it('name the same piece in the start and the end', () => {
    begin((column, row) => (row === 0 && Math.abs(column) < 3 ? ROCK : null), { sensor: true });
    const run = play({ radius: 3, x: -60, y: -8, vx: 600 }, 15);
    expect(all(run, 'ends').map(({ other }) => other)).toEqual([all(run, 'starts')[0].other]);
  });

  it.each([
    ['are apart', [ROCK, null, ROCK], 2],
    ['differ in class', [ROCK, ICE, ROCK], 3],
    ['are circles', [COIN, COIN, COIN], 3],
  ])('each start when they %s', (_, strip, count) => {
    begin((column, row) => (row === 0 && strip[column]) || null, { sensor: true });
    const run = play({ width: 30, height: 8, x: -30, y: -8, vx: 600 }, 12);
    expect([all(run, 'starts').length, all(run, 'ends').length]).toEqual([count, count]);
  });
});

describe('among random tiles', () => {
  const PALETTE = [ROCK, ICE, ROCK_RISE, ICE_RISE + FLIP_X, null, null, null, null];
  /** Walls all round, and a clearing in the middle. */
  const cave = (noise) => (column, row) => {
    const out = Math.max(Math.abs(column + 0.5), Math.abs(row + 0.5));
    if (out > 6) return null;
    return out < 1 ? null : PALETTE[noiseAt(noise, column, row) % (out > 5 ? 2 : 8)];
  };
  const isSolidAt = (tileAt, x, y) => {
    const [column, row] = [Math.floor(x / 16), Math.floor(-y / 16)];
    const [across, up, tile] = [x - 16 * column, y + 16 * (row + 1), tileAt(column, row)];
    return tile === ROCK_RISE ? up < across : tile > FLIP_X ? up < 16 - across : !!tile;
  };

  /** A point that bounces along the lines of the grid, from one slope's tip to another's. */
  const DOWN_A_JOIN = {
    body: { shape: 'circle' },
    noise: [...'0040047403000300000000040000000000020'].map(Number),
    response: 'bounce',
    vx: -1,
    vy: 0,
    speed: 5000,
  };

  it('nothing gets into the ground at any speed, and every normal points out of it', () => {
    const anyCase = fc.record({
      body: fc.oneof(anyBody, fc.constant({ shape: 'circle' })),
      noise: anyNoise,
      response: fc.constantFrom('push', 'bounce'),
      vx: whole(-4, 4),
      vy: whole(-4, 4),
      speed: fc.constantFrom(60, 480, 5000),
    });
    fc.assert(
      fc.property(anyCase, ({ body, noise, response, vx, vy, speed }) => {
        const tileAt = cave(noise);
        begin(tileAt);
        const velocity = { x: vx * speed, y: vy * speed };
        const start = { ...body, response, x: 0, y: 0, vx: velocity.x, vy: velocity.y };
        const run = play(start, 20, () => (response === 'push' ? velocity : {}));
        const [halfX, halfY] = body.shape ? [0, 0] : halfOf(body).map((half) => half - 0.1);
        const rim = body.radius ? Math.SQRT1_2 : 1;
        const signs = [-1, 1].flatMap((i) => [-1, 1].map((j) => [i, j]));
        for (const { x, y } of run) {
          const sunk = signs.map(([i, j]) =>
            body.shape
              ? isSolidAt(tileAt, x + 0.02 * i, y + 0.05 * j) && isSolidAt(tileAt, x + 0.05 * i, y + 0.02 * j)
              : isSolidAt(tileAt, x + halfX * rim * i, y + halfY * rim * j),
          );
          expect(body.shape ? sunk.every(Boolean) : sunk.some(Boolean)).toBe(false);
          expect(Math.max(Math.abs(x), Math.abs(y))).toBeLessThan(80.1);
        }
        for (const { x, y, normalX, normalY } of body.shape ? [] : all(run, 'starts')) {
          const outside = [-0.02, 0.02].map((aside) =>
            isSolidAt(tileAt, x + 0.1 * normalX - aside * normalY, y + 0.1 * normalY + aside * normalX),
          );
          expect(outside).toContain(false);
        }
      }),
      { ...RUNS, examples: [[DOWN_A_JOIN]] },
    );
  });
});

it('a body that is placed in a corner or deep in the ground takes the shortest way out', () => {
  const tileAt = (column, row) => (row >= 0 || column >= 2 ? ((column + row) & 1 ? ROCK : ICE) : null);
  for (const [from, to] of [
    [
      [28, 5],
      [26, 8],
    ],
    [
      [-32, -24],
      [-32, 8],
    ],
  ]) {
    begin(tileAt);
    const [{ x, y }] = play({ width: 12, height: 16, response: 'push', x: from[0], y: from[1] }, 1);
    expect([x, y]).toEqual(to);
  }
});

it('a closing concave paddle does not force a body through a thin wall of tiles', () => {
  const world = begin((column) => (column === 0 ? ROCK : null));
  const points = [
    [-200, -150],
    [0, -150],
    [0, 150],
    [-200, 150],
    [-150, 0],
  ];
  world.spawn(Transform({ x: -20 }), Velocity({ x: 60 }), Collider({ points }));
  const run = play({ radius: 4, response: 'push', x: -10, y: 0 }, 40);
  expect(Math.max(...run.map(({ x }) => x))).toBeCloseTo(-4);
});

it('a ball rolls over the joins of a map that is turned, scaled, moving and far away', () => {
  const world = begin((column, row) => (row === 0 ? (column & 1 ? ROCK : ICE) : null));
  const [cos, sin] = [Math.cos(0.5), Math.sin(0.5)];
  world.set(scene.map, Transform, { x: 30_000.3, y: -9000.7, angle: 0.5, scaleX: 1.7, scaleY: 1.7 });
  world.add(scene.map, Velocity({ x: 50 }));
  const start = { radius: 6, response: 'push', x: 30_000.3 - 6 * sin, y: -9000.7 + 6 * cos };
  const run = play(start, 60, () => ({ x: 50 + 200 * cos + 20 * sin, y: 200 * sin - 20 * cos }));
  for (const { vx, vy, contacts } of run) {
    expect([(vx - 50) * cos + vy * sin, normalsOf(contacts)]).toEqual([
      expect.closeTo(200, 0),
      ['-0.48,0.88'],
    ]);
  }
});

it('a body that is moved by its Transform does not catch on a join', () => {
  const world = begin((column, row) => (row === 0 ? (column & 1 ? ROCK : ICE) : null));
  const run = play({ width: 12, height: 16, response: 'push', x: -40, y: 8 }, 60, (_, tick, body) => {
    const { x, y } = world.get(body, Transform);
    world.set(body, Transform, { x: x + 1, y: y - 3 });
  });
  expect(run.at(-1)).toMatchObject({ x: 20, y: 8 });
});

it('a wall is a new contact for a body on the floor, and pieces do not touch each other', () => {
  const world = begin((column, row) => (row === 0 || (column === 2 && row < 0) ? ROCK : null));
  scene.sim.step();
  expect(world.events(ContactStarted)).toEqual([]);
  const run = play({ width: 12, height: 16, response: 'push', x: -40, y: 8 }, 40, () => ({ x: 180, y: -20 }));
  expect(all(run, 'starts').map(({ normalX, normalY }) => [normalX, normalY])).toEqual([
    [0, 1],
    [-1, 0],
  ]);
  expect(all(run, 'ends')).toEqual([]);
  expect(normalsOf(run.at(-1).contacts).sort()).toEqual(['-1,0', '0,1']);
});

it('a one-way ledge joins a solid one, whose side still stops what is under the ledge', () => {
  const paint = (column, row) => (row === 0 ? (column < 0 ? ICE : ROCK) : null);
  const walk = (y, pull) => {
    begin(paint, { classes: { ice: { oneWay: true } } });
    return play({ width: 12, height: 8, response: 'push', x: -40, y }, 40, () => ({ x: 120, y: pull }));
  };
  const over = walk(4, -20);
  expect([over.at(-1).x, normalsOf([...all(over, 'starts'), ...all(over, 'contacts')])]).toEqual([
    40,
    ['0,1'],
  ]);
  expect(walk(-8, 0).at(-1).x).toBe(-6);
});

describe('lines lie flush with the tiles beside them', () => {
  const anyCase = fc.record({
    body: anyBody,
    noise: anyNoise,
    response: fc.constantFrom('push', 'bounce'),
    along: whole(-40, 40),
    speed: whole(-5, 5).map((n) => n * 60),
    // Not whole, or an impact could fall exactly between two ticks.
    height: whole(0, 5).map((n) => n * 1.0137 - 0.0004),
  });

  it.each([
    ['a floor', 0, 1, {}],
    ['a ceiling', 0, -1, {}],
    ['a left wall', 1, 0, {}],
    ['a right wall', -1, 0, {}],
    ['a one-way floor', 0, 1, { oneWay: true }],
  ])('in %s', (_, outX, outY, settings) => {
    const kinds = [ROCK, FRAME, DOUBLE_FRAME, SIDE_LINES[outX ? (outX > 0 ? 1 : 3) : outY > 0 ? 0 : 2]];
    fc.assert(
      fc.property(anyCase, ({ body, noise, response, along, speed, height }) => {
        const isFace = (column, row) => Math.floor(-outX * (column + 0.5) + outY * (row + 0.5)) === 0;
        const out = halfOf(body)[Math.abs(outY)] + height;
        const place = outX ? { x: outX * out, y: along, vy: speed } : { x: along, y: outY * out, vx: speed };
        const start = { ...body, ...place, response, restitution: 0.9 };
        const steer = ({ x, y }) => ({ x: x - outX * 17, y: y - outY * 17 });
        begin(
          (column, row) => (isFace(column, row) ? kinds[noiseAt(noise, column, row) % 4] : null),
          settings,
        );
        const run = play(start, 24, steer);
        begin().spawn(
          Transform({ x: -200 * outX, y: -200 * outY }),
          Collider({ width: 400, height: 400, ...settings }),
        );
        expectAlike(run, play(start, 24, steer), true);
      }),
      RUNS,
    );
  });

  it.each([{}, { oneWay: true }])('in a slope, with %j', (settings) => {
    fc.assert(
      fc.property(anyCase, ({ body, noise, response, along, speed, height }) => {
        const tileAt = (column, row) =>
          column + row + 1 ? null : noiseAt(noise, column, row) % 2 ? RISING_LINE : ROCK_RISE;
        const clear = body.radius ? body.radius * Math.SQRT2 : (body.width + body.height) / 2;
        const vx = speed / 2;
        const start = { ...body, response, restitution: 0.9, x: along, y: along + clear + height, vx };
        const steer = ({ y }) => ({ y: y - 17, ...(response === 'push' && { x: vx }) });
        begin(tileAt, settings);
        const run = play(start, 24, steer);
        begin((column, row) => tileAt(column, row) && ROCK_RISE, settings);
        expectAlike(run, play(start, 24, steer), true);
      }),
      RUNS,
    );
  });

  it.each([
    ['level', (column, row) => (row ? null : SIDE_LINES[0]), 0],
    ['slanted', (column, row) => (column + row + 1 ? null : RISING_LINE), 1],
  ])('and hold a point that slides along %s ones', (_, tileAt, slope) => {
    begin(tileAt);
    const start = { shape: 'circle', response: 'push', x: -100.3, y: -100.3 * slope + 0.1 };
    const run = play(start, 60, () => ({ x: 197, y: -30 }));
    for (const { x, y } of run) expect(y).toBeCloseTo(x * slope, 2);
    expect(run.at(-1).x).toBeGreaterThan(slope ? -20 : 96);
  });
});

it('a box climbs a polyline without catching on its bends', async () => {
  const polyline = corners([0, 0], [40, 0], [60, -18], [100, -26], [200, -26]);
  const file = mapJson([objectLayer([{ id: 1, x: 0, y: 0, polyline }])]);
  const { sim, world } = await open(file, { options: { layers: { Things: [MapCollider] } } });
  const box = world.spawn(
    Transform({ x: 10, y: 6 }),
    Velocity,
    Collider({ width: 10, height: 10, response: 'push' }),
  );
  for (let i = 0; i < 90; i++) {
    world.set(box, Velocity, { x: 120, y: -30 });
    sim.step();
  }
  expect(world.get(box, Transform)).toMatchObject({
    x: expect.toSatisfy((x) => x > 150),
    y: expect.closeTo(31, 3),
  });
});

it.each([{}, { oneWay: true }])(
  'lines and boxes are one floor far from the origin, with %j',
  async (settings) => {
    const floor = tileLayer([[ROCK, SIDE_LINES[0], SIDE_LINES[0], ROCK, SIDE_LINES[0], ROCK, ROCK]]);
    const options = { with: [Transform({ x: 60000 })], layers: { Ground: [MapCollider(settings)] } };
    const { sim, world } = await open(mapJson([floor], { tilesets }), { options });
    const box = world.spawn(
      Transform({ x: 60004, y: 2.5 }),
      Velocity,
      Collider({ width: 4, height: 4, response: 'push' }),
    );
    let starts = 0;
    for (let tick = 0; tick < 50; tick++) {
      world.set(box, Velocity, { x: 120, y: world.get(box, Velocity).y - 17 });
      starts += [...contactsStarted(sim.step().world, box)].length;
    }
    expect([starts, world.get(box, Transform).x]).toEqual([1, expect.closeTo(60104, 0)]);
  },
);

it('a polyline holds points in a map that is far from the origin', async () => {
  const polyline = corners([0, 0], [100, 0], [160, 37], [130, 100], [0, 100], [0, 0]);
  const options = { with: [Transform({ x: 30000 })], layers: { Things: [MapCollider] } };
  const { sim, world } = await open(mapJson([objectLayer([{ id: 1, x: 0, y: 0, polyline }])]), { options });
  const point = world.spawn(
    Transform({ x: 30050, y: -50 }),
    Velocity,
    Collider({ shape: 'circle', response: 'push' }),
  );
  for (let tick = 0; tick < 190; tick++) {
    world.set(point, Velocity, { x: 900 * Math.cos(tick / 30), y: 900 * Math.sin(tick / 30) });
    const { x, y } = sim.step().world.get(point, Transform);
    expect(Math.max(Math.abs(x - 30080) - 80, Math.abs(y + 50) - 50)).toBeLessThan(0.1);
  }
});

it('contacts that reach over joins and edits are the same after any restore', async () => {
  const file = mapJson([tileLayer(['.'.repeat(40), '1'.repeat(40), '1.'.repeat(20)])], { tilesets });
  const setup = (world) =>
    world.spawn(Transform({ x: 470, y: -8 }), Velocity, Collider({ radius: 8, response: 'push' }));
  const run = (world) => {
    world.set(world.single(Velocity), Velocity, { x: 240, y: -20 });
    if (world.tick % 7 === 0) setTile(world, world.single(MapCollider), 30 + world.tick / 7, 1, ICE);
  };
  const options = { layers: { Ground: [MapCollider] } };
  await checkDeterminism(gameOf(file, { options, setup, systems: [run] }), { ticks: 25 });
});
