import fc from 'fast-check';
import { collisions, defineGame } from 'tandem-engine';
import { PathGrid, pathCellAt, paths, setPathCost } from 'tandem-engine/paths';
import { simulate } from 'tandem-engine/testing';
import { MapCollider, spawnMap, tilemap, tilemaps } from 'tandem-engine/tiled';
import { blank, utf8 } from '../../support/tiled-maps';

export const CELL = 16;
export const middle = (column, row) => ({ x: (column + 0.5) * CELL, y: -(row + 0.5) * CELL });
export const start = (more = {}) =>
  simulate(defineGame({ capacity: 256, plugins: [tilemaps(), collisions(), paths()], ...more }));

/** Rows of costs, or of text with # for a wall and a dot for 1. */
export function spawnGrid(world, rows, ...parts) {
  const grid = world.spawn(
    PathGrid({ columns: rows[0].length, rows: rows.length, cellSize: CELL }),
    ...parts,
  );
  const costOf = (cell) => (cell === '#' ? Infinity : cell === '.' ? 1 : Number(cell));
  setPathCost(world, grid, { column: 0, row: 0, columns: rows[0].length, rows: rows.length }, (x, y) =>
    costOf(rows[y][x]),
  );
  return grid;
}

export const levelOf = (file) => tilemap(utf8(file), { files: { 'tiles.png': blank(64, 64) } });

export async function startOnMap(file, layers = { Ground: [MapCollider] }, more = {}) {
  const sim = await start({ assets: { level: levelOf(file) }, ...more });
  return { sim, world: sim.world, map: spawnMap(sim.world, 'level', { layers }) };
}

/** The costs, as `spawnGrid` takes them. */
export const pictureOf = (world, grid, columns, rows) =>
  Array.from({ length: rows }, (_, y) =>
    Array.from({ length: columns }, (_, x) => pathCellAt(world, grid, middle(x, y)).cost)
      .map((cost) => (cost === Infinity ? '#' : cost === 1 ? '.' : cost))
      .join(''),
  );

const cost = fc.oneof(
  { arbitrary: fc.constant(1), weight: 14 },
  { arbitrary: fc.constantFrom(Infinity, Infinity, Infinity, 0.5, 3, 7.3), weight: 4 },
);
export const anyCosts = fc
  .tuple(fc.integer({ min: 3, max: 14 }), fc.integer({ min: 3, max: 14 }))
  .chain(([columns, rows]) =>
    fc.array(fc.array(cost, { minLength: columns, maxLength: columns }), {
      minLength: rows,
      maxLength: rows,
    }),
  );

/** Every place where a square of `span` cells fits, with its middle and its cost. */
export function placesOf(costs, span) {
  const places = [];
  for (let row = 0; row + span <= costs.length; row++) {
    for (let column = 0; column + span <= costs[0].length; column++) {
      const cost = Math.max(
        ...costs.slice(row, row + span).flatMap((line) => line.slice(column, column + span)),
      );
      if (cost < Infinity)
        places.push({ column, row, cost, x: (column + span / 2) * CELL, y: -(row + span / 2) * CELL });
    }
  }
  return places;
}

export function dijkstra(places, sources, diagonals = true) {
  const byCell = new Map(places.map((place) => [`${place.column} ${place.row}`, place]));
  const distances = new Map(places.map((place) => [place, sources.includes(place) ? 0 : Infinity]));
  for (const left = new Set(places); left.size;) {
    const here = [...left].reduce((a, b) => (distances.get(b) < distances.get(a) ? b : a));
    left.delete(here);
    const at = (x, y) => byCell.get(`${here.column + x} ${here.row + y}`);
    for (const x of [-1, 0, 1]) {
      for (const y of [-1, 0, 1]) {
        const there = at(x, y);
        if (!there || (x && y && !(diagonals && at(x, 0) && at(0, y)))) continue;
        const step = (Math.hypot(x, y) * CELL * (here.cost + there.cost)) / 2;
        distances.set(there, Math.min(distances.get(there), distances.get(here) + step));
      }
    }
  }
  return distances;
}

/** Whether a square overlaps a wall or the outside by more than a thirtieth of a unit. */
export function isInWall(costs, { x, y }, radius) {
  const reach = radius - 1 / 30;
  for (let row = Math.floor((-y - reach) / CELL); row <= (-y + reach) / CELL; row++)
    for (let column = Math.floor((x - reach) / CELL); column <= (x + reach) / CELL; column++)
      if ((costs[row]?.[column] ?? Infinity) === Infinity) return true;
  return false;
}
