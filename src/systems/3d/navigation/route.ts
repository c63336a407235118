import * as nav from 'navcat';
import type { Vec3 } from '../../../math/rotation';
import { distance } from '../../../math/vec3';
import { FILTER, type Spot, type Surface, levelDistance } from './surface';

/** A way over a surface. */
export interface Route {
  readonly corridor: number[];
  readonly end: Spot;
  readonly cost: number;
  readonly reached: boolean;
}

export interface RouteOptions {
  readonly closest: boolean;
  readonly maxCost: number;
}

/** How many corners ahead a short cut is looked for, besides the end. */
const LOOK_AHEAD = 4;

export function findRoute(
  surface: Surface,
  from: Spot,
  goal: Readonly<Vec3>,
  options: RouteOptions,
): Route | undefined {
  const { closest, maxCost } = options;
  const wanted = goalOn(surface, goal);
  const aim = wanted ?? (closest ? surface.nearest(goal) : undefined);
  // No ground costs less than 1.
  if (!aim || (!closest && distance(from.point, aim.point) > maxCost)) return undefined;
  let end = aim;
  let corridor = plainLine(surface, from, end.point);
  if (corridor?.at(-1) !== end.polygon) {
    let result = search(surface, from, end);
    if (result.path.at(-1) !== end.polygon) {
      if (!closest) return undefined;
      // The search has been everywhere that can be reached.
      const visited = Object.values(result.nodes).map(([{ nodeRef }]) => nodeRef);
      end = surface.nearestAmong(visited, goal) ?? from;
      result = search(surface, from, end);
    }
    corridor = straighten(surface, result.path, from, end);
  }
  const cost = costOf(surface, corridor!, from, end);
  return cost <= maxCost ? { corridor: corridor!, end, cost, reached: end === wanted } : undefined;
}

/** The spot that counts as being at a goal: under or over it, or just beside it where a wall leaves no room. */
export function goalOn(surface: Surface, goal: Readonly<Vec3>): Spot | undefined {
  const { radius, cellSize, height } = surface.settings;
  const margin = 2 * (radius + cellSize);
  const spot = surface.locate(goal, height + margin);
  return spot && levelDistance(spot.point, goal) <= margin ? spot : undefined;
}

function search({ mesh }: Surface, from: Spot, to: Spot): nav.FindNodePathResult {
  return nav.findNodePath(mesh, from.polygon, to.polygon, from.point, to.point, FILTER);
}

/** The corners of the shortest line within a corridor, with both ends. Each is on the polygon that the line then enters. */
export function cornersOf(
  { mesh }: Surface,
  corridor: readonly number[],
  from: Readonly<Vec3>,
  to: Readonly<Vec3>,
  crossings?: nav.FindStraightPathOptions,
): Spot[] {
  const { path } = nav.findStraightPath(
    mesh,
    from as Vec3,
    to as Vec3,
    corridor as number[],
    null,
    crossings,
  );
  return path.map(({ nodeRef, position }) => ({ polygon: nodeRef ?? corridor.at(-1)!, point: position }));
}

export const EVERY_EDGE = nav.FindStraightPathOptions.ALL_CROSSINGS;

function costOf(surface: Surface, corridor: number[], from: Spot, to: Spot): number {
  const spots = cornersOf(surface, corridor, from.point, to.point, EVERY_EDGE);
  let cost = 0;
  for (let i = 1; i < spots.length; i++)
    cost += distance(spots[i - 1].point, spots[i].point) * surface.costOf(spots[i - 1].polygon);
  return cost;
}

function plainLine(surface: Surface, from: Spot, to: Readonly<Vec3>): number[] | undefined {
  const line = surface.line(from, to);
  return line?.every((polygon) => surface.costOf(polygon) === 1) ? line : undefined;
}

/** The search goes by the middles of edges, so its corridor may turn round corners that are no walls. This cuts those. */
function straighten(surface: Surface, found: number[], start: Spot, end: Spot): number[] {
  const done: number[] = [];
  let [rest, from] = [found, start];
  for (let turns = 2 * found.length; turns > 0; turns--) {
    let corners = cornersOf(surface, rest, from.point, end.point);
    for (let i = corners.length - 1; i > 1; i = Math.min(i - 1, LOOK_AHEAD)) {
      const line = plainLine(surface, from, corners[i].point);
      const joins = line ? rest.lastIndexOf(line.at(-1)!) : -1;
      if (joins < 0) continue;
      rest = [...line!, ...rest.slice(joins + 1)];
      corners = cornersOf(surface, rest, from.point, end.point);
      break;
    }
    const next = corners.slice(1, -1).find(({ polygon }) => rest.indexOf(polygon) > 0);
    if (!next) break;
    done.push(...rest.splice(0, rest.indexOf(next.polygon)));
    from = next;
  }
  return withoutLoops([...done, ...rest]);
}

function withoutLoops(corridor: number[]): number[] {
  const kept: number[] = [];
  for (let i = 0; i < corridor.length; i = corridor.lastIndexOf(corridor[i]) + 1) kept.push(corridor[i]);
  return kept;
}
