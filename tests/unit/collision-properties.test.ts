import fc from 'fast-check';
import {
  Transform,
  collidersAt,
  collidersInBox,
  collidersInCircle,
  contactsOf,
  contactsStarted,
  indexColliders,
  nearestCollider,
  raycastAllColliders,
  raycastColliders,
} from 'tandem-engine';
import { expect, it } from 'vitest';
import { anyShape, anyVelocity, arena, closestApproach, distance, moved } from './collision-support';

const LAYERS = ['default', 'red', 'blue'];
const merged = (...parts) => fc.tuple(...parts).map((all) => Object.assign({}, ...all));
const many = (item, maxLength) => fc.array(item, { minLength: 2, maxLength, size: 'max' });
const layered = fc.record({
  layer: fc.constantFrom(...LAYERS),
  hits: fc.oneof(fc.constant(LAYERS), fc.subarray(LAYERS)),
  sensor: fc.boolean(),
});
const check = (numRuns, ...parts) => fc.assert(fc.asyncProperty(...parts), { numRuns });
/** Nearer than this without touching, either answer is right. */
const DOUBT = 0.03;

it('finds the same contacts as trying every pair', async () => {
  await check(30, many(merged(anyShape(150), anyVelocity(120), layered), 40), async (shapes) => {
    const { sim, world, spawn, enters } = await arena({ layers: LAYERS, contactLimit: Infinity });
    const ids = shapes.map((shape) => spawn(shape));
    sim.step();
    const entered = enters().map(String);
    expect(new Set(entered).size).toBe(entered.length);
    shapes.forEach((a, i) => {
      const touching = contactsOf(world, ids[i]).map(({ other }) => other);
      shapes.slice(0, i).forEach((b, j) => {
        const meets = a.hits.includes(b.layer) && b.hits.includes(a.layer);
        const least = meets ? closestApproach(a, b) : Infinity;
        const last = meets ? distance(moved(a, 1), moved(b, 1)) : Infinity;
        if (!least || least > DOUBT) expect(entered.includes(`${ids[j]},${ids[i]}`)).toBe(!least);
        if (!last || last > DOUBT) expect(touching.includes(ids[j])).toBe(!last);
      });
    });
  });
});

it('puts the point of an impact on both outlines, with a normal that leads out', async () => {
  await check(150, anyShape(40), anyShape(40), async (wall, shape) => {
    const mover = { ...shape, x: shape.x - 600, vx: 1200, response: 'push' };
    const { sim, world, spawn } = await arena();
    const [, id] = [spawn(wall), spawn(mover)];
    sim.step();
    const [contact] = contactsStarted(world, id);
    const least = closestApproach(wall, mover);
    if (!least || least > DOUBT) expect(!!contact).toBe(!least);
    if (!contact) return;
    let [apart, touching] = [0, 1];
    for (let i = 0; i < 24; i++) {
      const time = (apart + touching) / 2;
      if (closestApproach(wall, mover, time) > 0) apart = time;
      else touching = time;
    }
    const { x, y, normalX, normalY } = contact;
    expect(distance(wall, { x, y })).toBeLessThan(DOUBT);
    expect(distance(moved(mover, apart), { x, y })).toBeLessThan(DOUBT);
    expect(distance(wall, { x: x + normalX, y: y + normalY })).toBeCloseTo(1, 1);
  });
});

it('misses a contact only between two bodies that are both over the limit', async () => {
  await check(30, many(merged(anyShape(60), fc.record({ sensor: fc.boolean() })), 60), async (shapes) => {
    const [all, limited] = await Promise.all(
      [Infinity, 3].map(async (contactLimit) => {
        const { sim, spawn, enters } = await arena({ contactLimit });
        shapes.forEach((shape) => spawn(shape));
        sim.step();
        return enters().map(String);
      }),
    );
    expect(new Set(limited).size).toBe(limited.length);
    expect(all).toEqual(expect.arrayContaining(limited));
    const crowding = (id, other) =>
      shapes.filter(
        (shape, i) =>
          i !== id - 1 &&
          shape.sensor === shapes[other - 1].sensor &&
          distance(shape, shapes[id - 1]) < DOUBT,
      ).length;
    for (const pair of all.filter((pair) => !limited.includes(pair))) {
      const [a, b] = pair.split(',').map(Number);
      expect(Math.min(crowding(a, b), crowding(b, a))).toBeGreaterThan(3);
    }
  });
});

it('answers queries as trying every collider does, with an index or without', async () => {
  await check(
    60,
    many(anyShape(200), 60),
    anyShape(200),
    anyVelocity(1),
    async (shapes, area, { vx, vy }) => {
      const { world, spawn } = await arena();
      const ids = shapes.map((shape) => spawn(shape));
      const point = { x: area.x, y: area.y };
      const ray = { ...point, directionX: vx, directionY: vy };
      const ask = (source) => ({
        at: collidersAt(source, point),
        within: (area.radius ? collidersInCircle : collidersInBox)(source, area),
        nearest: nearestCollider(source, point),
        first: raycastColliders(source, ray),
        all: raycastAllColliders(source, ray),
      });
      const { at, within, nearest, first, all } = ask(world);
      expect(ask(indexColliders(world))).toEqual({ at, within, nearest, first, all });
      expect(first).toEqual(all[0] ?? null);
      expect(nearest.distance).toBeCloseTo(Math.min(...shapes.map((shape) => distance(shape, point))), 3);
      const length = Math.hypot(vx, vy) || 1;
      const photon = { ...point, vx: vx / length, vy: vy / length };
      shapes.forEach((shape, i) => {
        const hit = all.find(({ entity }) => entity === ids[i]);
        const agrees = (found, gap) => (!gap || gap > DOUBT) && expect(found).toBe(!gap);
        agrees(at.includes(ids[i]), distance(shape, point));
        agrees(within.includes(ids[i]), distance(shape, area));
        agrees(!!hit, closestApproach(shape, photon, 1000));
        if (!hit?.distance) return;
        const { x, y } = moved(photon, hit.distance);
        expect(Math.hypot(hit.x - x, hit.y - y) + distance(shape, { x, y })).toBeLessThan(1e-3);
        expect(distance(shape, { x: x + hit.normalX, y: y + hit.normalY })).toBeCloseTo(1, 3);
      });
    },
  );
});

const anyMover = merged(
  anyShape(60).filter(({ width = 0 }) => width < 100),
  fc.oneof(anyVelocity(30), anyVelocity(3000), anyVelocity(1e6)),
  fc.record({
    response: fc.constantFrom('bounce', 'push'),
    restitution: fc.constantFrom(0, 0.5, 1),
    mass: fc.constantFrom(0.01, 1, 1000),
  }),
);

function buildRoom(spawn, turn) {
  for (let i = 0; i < 4; i++) {
    const angle = turn + (i * Math.PI) / 2;
    spawn({ x: 120 * Math.cos(angle), y: 120 * Math.sin(angle), angle, width: 0.25, height: 250 });
  }
}

it('keeps every body inside a closed room, at any speed, with a paddle sweeping through', async () => {
  await check(60, many(anyMover, 40), fc.constantFrom(0, 0.3, 1), async (movers, turn) => {
    const { sim, spawn, at } = await arena();
    buildRoom(spawn, turn);
    spawn({ x: -200, vx: 25, width: 10, height: 150 });
    const ids = movers.map((mover) => spawn(mover));
    let farthest = 0;
    for (let tick = 0; tick < 20; tick++) {
      sim.step();
      for (const [x, y] of ids.map(at)) {
        const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
        farthest = Math.max(farthest, Math.abs(x * cos + y * sin), Math.abs(y * cos - x * sin));
      }
    }
    expect(farthest).toBeLessThan(119.6);
  });
});

it('goes on from a snapshot as if it had never stopped, whatever was queried or run before', async () => {
  await check(20, many(anyMover, 30), fc.integer({ min: 0, max: 10 }), async (movers, pause) => {
    const start = async () => {
      const churn = (world) => {
        const victim = world.random.pick(world.query(Transform));
        if (victim > 4) world.despawn(victim);
        game.spawn({ ...world.random.pick(movers), sensor: world.tick % 4 === 0 });
      };
      const game = await arena({}, { systems: [churn] });
      buildRoom(game.spawn, 0);
      movers.forEach((mover) => game.spawn(mover));
      return game;
    };
    const [unbroken, restored] = [await start(), await start()];
    const snapshot = unbroken.sim.step(pause).snapshot();
    const contacts = ({ world }) => world.query().map((entity) => contactsOf(world, entity));
    restored.sim.step(13);
    contacts(restored);
    restored.sim.restore(snapshot);
    expect(contacts(restored)).toEqual(contacts(unbroken));
    for (let tick = 0; tick < 8; tick++) {
      nearestCollider(indexColliders(restored.world), { x: 0, y: 0 });
      expect(restored.sim.step().hash()).toBe(unbroken.sim.step().hash());
    }
  });
});

it('finds tiny bodies all along a long, slanting wall, and the wall once in a query', async () => {
  const slant = fc.integer({ min: -31, max: 31 }).map((n) => n / 10);
  await check(25, slant, fc.boolean(), anyVelocity(5), async (angle, isWide, velocity) => {
    const { sim, world, spawn, enters } = await arena({ contactLimit: Infinity });
    const wall = { x: 0, y: 0, angle, width: isWide ? 1000 : 2, height: isWide ? 2 : 1000, ...velocity };
    const id = spawn(wall);
    const along = angle + (isWide ? 0 : Math.PI / 2);
    const specks = Array.from({ length: 200 }, (_, i) => {
      const [x, y] = [Math.cos(along), Math.sin(along)].map((share) => share * (i - 99.5) * 5);
      return spawn({ x, y, radius: 0.5 });
    });
    const index = indexColliders(world);
    for (const speck of specks) expect(collidersAt(index, world.get(speck, Transform))).toEqual([id, speck]);
    expect(collidersInCircle(index, { x: 0, y: 0, radius: 600 })).toEqual([id, ...specks]);
    sim.step();
    expect(enters()).toEqual(specks.map((speck) => [id, speck]));
  });
});
