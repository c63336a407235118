import type { Entity } from '../../../ecs/entity';
import { checkOptions } from '../../../errors';
import type { Point } from '../../../math/point';
import type { World } from '../../core/world';
import { Flow } from './flow';
import { type Mover, createMover } from './lattice';
import { OpenGrid } from './open-grid';
import type { AgentOptions } from './queries';
import { TOUCH } from './sweep';

/** The way to some goals from everywhere, as the grid was when it was asked for. It is not state, so ask again in each tick. */
export interface FlowField {
  /** The way to go from a point, with a length of 1. It is 0 at a goal, and where there is no way. Pass `out` to spare an allocation. */
  direction(x: number, y: number, out?: Point): Point;
  /** The cost of the way from a point's cell to the nearest goal's, or `Infinity` if there is none. */
  cost(x: number, y: number): number;
}

/**
 * One search that serves any number of agents. It is kept for as long as the grid stays the same and the goals stay in their
 * cells, and it spreads only as far as it is asked about.
 */
export function flowField(
  world: World,
  grid: Entity,
  goals: Readonly<Point> | readonly Readonly<Point>[],
  options: AgentOptions = {},
): FlowField {
  checkOptions('flowField', options, ['radius', 'maxCost']);
  const open = new OpenGrid(world, grid);
  const half = open.halfOf(options.radius ?? 0);
  const limit = open.limitOf(options.maxCost ?? Infinity);
  const spots = [goals].flat().map((goal) => open.checkedSpot('goal of a flow field', goal));
  const flow = new Flow(world, open.terrain.latticeFor(half), spots);
  const [point, mover] = [{ x: 0.5, y: 0.5 }, createMover(half, limit)];
  const locate = (x: number, y: number): Mover => {
    point.x = x;
    point.y = y;
    open.spotOf(point, mover);
    return mover;
  };
  return {
    cost: (x, y) => flow.costFrom(locate(x, y)) * open.cellSize,
    direction(x, y, out = { x: 0, y: 0 }) {
      out.x = out.y = 0;
      if (!flow.steer(locate(x, y))) return out;
      const du = flow.aim.u - mover.u;
      const dv = flow.aim.v - mover.v;
      const cells = Math.sqrt(du * du + dv * dv);
      if (cells < TOUCH / 2) return out;
      const { toWorld, cellSize } = open;
      out.x = (toWorld[0] * du + toWorld[2] * dv) / (cells * cellSize) + 0;
      out.y = (toWorld[1] * du + toWorld[3] * dv) / (cells * cellSize) + 0;
      return out;
    },
  };
}
