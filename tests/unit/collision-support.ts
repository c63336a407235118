import fc from 'fast-check';
import {
  Collider,
  ContactEnded,
  ContactStarted,
  Transform,
  Velocity,
  collisions,
  defineGame,
} from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { expect } from 'vitest';

/** An empty world at one tick a second, so that a velocity is the distance of one step. */
export async function arena(options = {}, game = {}) {
  const sim = await simulate(
    defineGame({ tickRate: 1, capacity: 4096, plugins: [collisions(options)], ...game }),
  );
  const { world } = sim;
  const spawn = ({ x = 0, y = 0, angle = 0, vx, vy, ...collider }, ...more) =>
    world.spawn(
      Transform({ x, y, angle }),
      Collider(collider),
      ...(vx === undefined && vy === undefined ? [] : [Velocity({ x: vx, y: vy })]),
      ...more,
    );
  return {
    sim,
    world,
    spawn,
    at: (entity) => [world.get(entity, Transform).x, world.get(entity, Transform).y],
    speed: (entity) => [world.get(entity, Velocity).x, world.get(entity, Velocity).y],
    enters: () => world.events(ContactStarted).map(({ a, b }) => [a, b]),
    exits: () => world.events(ContactEnded).map(({ a, b }) => [a, b]),
  };
}

const number = (min, max) => fc.integer({ min: min * 16, max: max * 16 }).map((n) => n / 16);

/** Options for `spawn`: a circle, a box or a long thin wall, somewhere within `extent` of the origin. */
export const anyShape = (extent) =>
  fc
    .tuple(
      fc.record({ x: number(-extent, extent), y: number(-extent, extent) }),
      fc.oneof(
        fc.record({ radius: number(0.5, 20) }),
        fc.record({
          width: number(1, 40),
          height: number(1, 40),
          angle: fc.oneof(fc.constant(0), number(-4, 4)),
        }),
        fc.record({ width: number(100, 400), height: number(0.5, 2), angle: number(-4, 4) }),
      ),
    )
    .map(([place, shape]) => ({ ...place, ...shape }));

export const anyVelocity = (most) => fc.record({ vx: number(-most, most), vy: number(-most, most) });

// A second opinion on geometry, from corners and edges, where the engine works with axes.

function edges({ x, y, width = 0, height = 0, angle = 0 }) {
  const corner = (i) => {
    const [u, v] = [([-1, 1, 1, -1][i % 4] * width) / 2, ([-1, -1, 1, 1][i % 4] * height) / 2];
    return [x + u * Math.cos(angle) - v * Math.sin(angle), y + u * Math.sin(angle) + v * Math.cos(angle)];
  };
  return [0, 1, 2, 3].map((i) => [corner(i), corner(i + 1)]);
}

const side = ([[ax, ay], [bx, by]], [x, y]) => (bx - ax) * (y - ay) - (by - ay) * (x - ax);

function toEdge([[ax, ay], [bx, by]], [x, y]) {
  const share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 || 1);
  const t = Math.min(1, Math.max(0, share));
  return Math.hypot(ax + t * (bx - ax) - x, ay + t * (by - ay) - y);
}

/** Between two shapes; 0 if they overlap. */
export function distance(a, b) {
  const [ofA, ofB] = [edges(a), edges(b)];
  const holds = (outline, { x, y }) => outline.every((edge) => side(edge, [x, y]) > 0);
  if (holds(ofA, b) || holds(ofB, a)) return 0;
  let least = Infinity;
  for (const p of ofA) {
    for (const q of ofB) {
      if (side(p, q[0]) * side(p, q[1]) < 0 && side(q, p[0]) * side(q, p[1]) < 0) return 0;
      least = Math.min(least, toEdge(p, q[0]), toEdge(q, p[0]));
    }
  }
  const gap = least - (a.radius ?? 0) - (b.radius ?? 0);
  return gap > 1e-9 ? gap : 0;
}

export const moved = (shape, time) => ({
  ...shape,
  x: shape.x + (shape.vx ?? 0) * time,
  y: shape.y + (shape.vy ?? 0) * time,
});

/** The least distance from time 0 to `until`. It is convex in time, so a ternary search finds it. */
export function closestApproach(a, b, until = 1) {
  const at = (time) => distance(moved(a, time), moved(b, time));
  let [low, high] = [0, until];
  for (let i = 0; i < 40; i++) {
    const third = (high - low) / 3;
    if (at(low + third) <= at(high - third)) high -= third;
    else low += third;
  }
  return Math.min(at(low), at(high));
}

export const near = (...values) => values.map((value) => expect.closeTo(value, 3));
