import type { Entity } from '../../../ecs/entity';
import { checkOptions } from '../../../errors';
import type { Point } from '../../../math/point';
import { hypot } from '../../../math/scalar';
import type { World } from '../../core/world';
import { OpenGrid } from './open-grid';
import { findRoute, scratchSearch } from './route';

/** What a path and a flow field both take. */
export interface AgentOptions {
  /** How far the agent's middle keeps from walls, along both axes. So it suits a circle, or a box twice as wide. 0 by default. */
  readonly radius?: number;
  /** Gives up on a way that costs more than this, which bounds the work. */
  readonly maxCost?: number;
}

/** The options of `findPath`. */
export interface PathOptions extends AgentOptions {
  /** Whether to go in straight lines where that costs no more, or else through every cell's middle. As `diagonals` by default. */
  readonly smooth?: boolean;
  /** With false, steps go only along rows and columns. */
  readonly diagonals?: boolean;
  /** If the goal cannot be reached, gives a path to the nearest place that can. */
  readonly closest?: boolean;
}

/** What `findPath` gives. It is plain data, which a component can hold. */
export interface Path {
  /** In the world, from the start to the end. */
  readonly points: Point[];
  readonly length: number;
  /** The length, with each stretch multiplied by the cost of its ground. */
  readonly cost: number;
  /** False if `closest` made it end short of the goal. */
  readonly reached: boolean;
}

/** The cheapest way between two points in the world, over a map or a `PathGrid` as it is now, or null if there is none. */
export function findPath(
  world: World,
  grid: Entity,
  from: Readonly<Point>,
  to: Readonly<Point>,
  options: PathOptions = {},
): Path | null {
  checkOptions('findPath', options, ['radius', 'maxCost', 'smooth', 'diagonals', 'closest']);
  const { radius = 0, maxCost = Infinity, diagonals = true, smooth = diagonals, closest = false } = options;
  const open = new OpenGrid(world, grid);
  const half = open.halfOf(radius);
  const lattice = open.terrain.latticeFor(half);
  const [start, goal] = [open.checkedSpot('start of a path', from), open.checkedSpot('goal of a path', to)];
  const limit = open.limitOf(maxCost);
  const route = findRoute(world.local(scratchSearch), lattice, start, goal, {
    half,
    smooth,
    diagonals,
    closest,
    limit,
  });
  if (!route) return null;
  const { spots, reached } = route;
  let [length, cost] = [0, 0];
  for (let i = 1; i < spots.length; i++) {
    length += hypot(spots[i].u - spots[i - 1].u, spots[i].v - spots[i - 1].v);
    cost += lattice.costAlong(spots[i - 1], spots[i]);
  }
  const points = spots.map((spot) => {
    // The ends are given back as they came, without the rounding of a trip to cells and back.
    const { x, y } = spot === start ? from : spot.u === goal.u && spot.v === goal.v ? to : open.pointOf(spot);
    return { x, y };
  });
  return { points, length: length * open.cellSize, cost: cost * open.cellSize, reached };
}

/** Whether an agent can go straight from one point to another without meeting a wall or the grid's edge. */
export function isPathClear(
  world: World,
  grid: Entity,
  from: Readonly<Point>,
  to: Readonly<Point>,
  options: Pick<AgentOptions, 'radius'> = {},
): boolean {
  checkOptions('isPathClear', options, ['radius']);
  const open = new OpenGrid(world, grid);
  const [a, b] = [open.checkedSpot('start of a line', from), open.checkedSpot('end of a line', to)];
  return open.terrain.isClear(a.u, a.v, b.u, b.v, open.halfOf(options.radius ?? 0));
}

/** A cell of a path grid, with its middle in the world. */
export interface PathCell extends Readonly<Point> {
  readonly column: number;
  readonly row: number;
  /** `Infinity` in a wall, and outside the grid. */
  readonly cost: number;
}

/** The cell of a grid at a point in the world. It may lie outside the grid. */
export function pathCellAt(world: World, grid: Entity, point: Readonly<Point>): PathCell {
  const open = new OpenGrid(world, grid);
  const spot = open.checkedSpot('point', point);
  const [u, v] = [Math.floor(spot.u), Math.floor(spot.v)];
  const middle = open.pointOf({ u: u + 0.5, v: v + 0.5 });
  return {
    column: open.origin.column + u,
    row: open.origin.row + v,
    ...middle,
    cost: open.terrain.costAt(u, v),
  };
}
