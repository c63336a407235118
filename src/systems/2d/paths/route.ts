// One path, in cells.
import { type Lattice, NO_NODE, type Spot } from './lattice';
import { Search } from './search';

/** Cells. How far round a goal in a wall an open node is looked for. */
export const GOAL_REACH = 16;

export interface RouteOptions {
  readonly half: number;
  readonly smooth: boolean;
  readonly diagonals: boolean;
  readonly closest: boolean;
  readonly limit: number;
}

export interface Route {
  readonly spots: Spot[];
  readonly reached: boolean;
}

/** For `world.local`. It keeps nothing from one path to the next but its memory. */
export const scratchSearch = (): Search => new Search();

export function findRoute(
  search: Search,
  lattice: Lattice,
  from: Spot,
  to: Spot,
  options: RouteOptions,
): Route | null {
  const { half, closest, limit } = options;
  const start = lattice.nodeFrom(from);
  const goal = lattice.nodeOver(to.u, to.v);
  if (start === NO_NODE || (goal === NO_NODE && !closest)) return null;
  const target = goal === NO_NODE ? lattice.nodeNear(to.u, to.v, GOAL_REACH) : goal;
  let end = target;
  search.begin(lattice, [start], target, options.diagonals);
  if (target === NO_NODE || !search.reaches(target, options)) {
    if (!closest) return null;
    end = nearestReached(search.begin(lattice, [start], NO_NODE, options.diagonals), to, limit);
  }
  const all = [lattice.endAt(end, to, half, { u: 0, v: 0 })];
  // Short of the goal, the path ends in the middle of a node.
  if (end !== goal) all.pop();
  for (let node = end; node !== NO_NODE; node = search.back(node))
    all.push({ u: lattice.uOf(node), v: lattice.vOf(node) });
  all.push(from);
  const spots = all
    .reverse()
    .filter((spot, i) => !i || Math.abs(spot.u - all[i - 1].u) + Math.abs(spot.v - all[i - 1].v) > 1e-9);
  // The second pass drops corners that the first made needless.
  return {
    spots: options.smooth ? straighten(lattice, straighten(lattice, spots, half), half) : spots,
    reached: end === goal,
  };
}

/** Of two that are as near, the cheaper to reach. */
function nearestReached(search: Search, to: Spot, limit: number): number {
  const { lattice } = search;
  let [best, least] = [NO_NODE, Infinity];
  for (let node = search.settleNext(limit); node !== NO_NODE; node = search.settleNext(limit)) {
    const du = lattice.uOf(node) - to.u;
    const dv = lattice.vOf(node) - to.v;
    if (best === NO_NODE || du * du + dv * dv < least) [best, least] = [node, du * du + dv * dv];
  }
  return best;
}

/** Replaces stretches by straight lines that the body fits along and that cost no more. */
function straighten(lattice: Lattice, spots: readonly Spot[], half: number): Spot[] {
  const costTo = [0];
  for (let i = 1; i < spots.length; i++)
    costTo.push(costTo[i - 1] + lattice.costAlong(spots[i - 1], spots[i]));
  const canCut = (a: number, b: number): boolean =>
    lattice.terrain.isClear(spots[a].u, spots[a].v, spots[b].u, spots[b].v, half) &&
    lattice.costAlong(spots[a], spots[b]) <= (costTo[b] - costTo[a]) * (1 + 1e-9);
  const last = spots.length - 1;
  const kept = [spots[0]];
  for (let from = 0; from < last;) {
    let to = canCut(from, last) ? last : from + 1;
    // Strides that double and then halve keep a long straight from costing the square of its length.
    for (let stride = 1; stride && to < last;) {
      const fits = to + stride <= last && canCut(from, to + stride);
      if (fits) to += stride;
      stride = fits ? stride * 2 : stride >> 1;
    }
    kept.push(spots[to]);
    from = to;
  }
  return kept;
}
