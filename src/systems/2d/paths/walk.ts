import type { Entity } from '../../../ecs/entity';
import { hypot } from '../../../math/scalar';
import { Arrived } from '../../agents/agents';
import type { World } from '../../core/world';
import { type Plan, WalkTo } from './agents';
import { Driver } from './driver';
import { type Mover, type Spot, isWithinReach } from './lattice';
import type { OpenGrid } from './open-grid';
import { findRoute, scratchSearch } from './route';
import { TOUCH } from './sweep';

const point = { x: 0.5, y: 0.5 };
/** Where the walker in hand is to head. */
const aim: Spot = { u: 0.5, v: 0.5 };
const ground = { cost: 0.5 };
const goal: Spot = { u: 0.5, v: 0.5 };
/** The goal's u and v, the body's half, the limit of cost, and 1 for `closest`. */
const asked = [0.5, 0.5, 0.5, 0.5, 0.5];

export function steerWalkers(world: World): void {
  const walkers = world.query(WalkTo);
  if (!walkers.length) return;
  const { paused, blocked } = world.columns(WalkTo);
  const driver = new Driver(world, world.columns(WalkTo));
  const arrivals: { entity: Entity; reached: boolean }[] = [];
  for (let i = 0; i < walkers.length; i++) {
    const e = walkers[i];
    if (paused[e]) continue;
    const grid = driver.locate(e);
    const plan = grid && planFor(world, e, grid, driver);
    blocked[e] = Number(!plan?.spots.length);
    if (!grid || !plan?.spots.length) continue;
    takeAim(plan, grid, driver);
    const { spots, next, reached } = plan;
    driver.beyond = 0;
    for (let k = next + 1, from = aim; k < spots.length; from = spots[k++])
      driver.beyond += hypot(spots[k].u - from.u, spots[k].v - from.v);
    if (!driver.drive(e, grid, aim, next === spots.length - 1)) arrivals.push({ entity: e, reached });
  }
  // Afterwards, since the game's hooks may change the grid or the other walkers.
  for (const arrival of arrivals) {
    if (world.isAlive(arrival.entity)) world.remove(arrival.entity, WalkTo);
    world.emit(Arrived, arrival);
  }
}

/** The walker's plan, made again if it no longer holds. */
function planFor(world: World, e: Entity, grid: OpenGrid, { body, mover }: Driver): Plan {
  const { x, y, speed, closest, plan: plans } = world.columns(WalkTo);
  const { terrain } = grid;
  // The entity is to end on the point, wherever its collider is.
  point.x = x[e] + body.x - body.pose.x;
  point.y = y[e] + body.y - body.pose.y;
  grid.spotOf(point, goal);
  asked[0] = goal.u;
  asked[1] = goal.v;
  asked[2] = mover.half;
  asked[3] = mover.limit < Infinity ? mover.limit : -1;
  asked[4] = closest[e];

  const plan = plans[e];
  const isNear = !!plan && isWithinReach(mover, plan, 1 + (speed[e] * world.dt) / grid.cellSize);
  if (isNear && plan.digest === terrain.digest && isAsked(plan) && !isOffCourse(plan, grid, mover)) {
    if (!plan.spots.length) return plan;
    plan.u = mover.u;
    plan.v = mover.v;
    return plan;
  }
  const { u, v, half, limit } = mover;
  const options = { half, limit, smooth: true, diagonals: true, closest: !!closest[e] };
  const route = findRoute(
    world.local(scratchSearch),
    terrain.latticeFor(half),
    { u, v },
    { ...goal },
    options,
  );
  const { spots = [], reached = false } = route ?? {};
  return (plans[e] = {
    digest: terrain.digest,
    asked: [...asked],
    spots,
    reached,
    next: Number(spots.length > 1),
    u,
    v,
  });
}

/** Passes the corners that the walker is done with, and sets `aim`. */
function takeAim(plan: Plan, { terrain }: OpenGrid, driver: Driver): void {
  const { mover } = driver;
  const lattice = terrain.latticeFor(mover.half);
  ground.cost = terrain.costAt(mover.u, mover.v);
  for (; ; plan.next++) {
    aim.u = plan.spots[plan.next].u;
    aim.v = plan.spots[plan.next].v;
    if (plan.next === plan.spots.length - 1) return;
    const after = plan.spots[plan.next + 1];
    // It turns as soon as it is near a corner and can see the next, so that a crowd does not fight over one point.
    if (isWithinReach(mover, aim, 0.5 + mover.half) && terrain.canSee(mover, after, ground)) continue;
    if (lattice.nodeFrom(mover) === lattice.nodeAt(aim.u, aim.v)) lattice.lineUp(mover, after, aim);
    if (!isWithinReach(mover, aim, driver.slack)) return;
  }
}

function isAsked(plan: Plan): boolean {
  for (let i = 0; i < asked.length; i++) if (!(Math.abs(plan.asked[i] - asked[i]) <= TOUCH / 4)) return false;
  return true;
}

/** Whether it has been pushed so that a wall is in the way. The step to the middle of its own node always stands. */
function isOffCourse({ spots, next }: Plan, { terrain }: OpenGrid, mover: Mover): boolean {
  if (!spots.length || terrain.canSee(mover, spots[next])) return false;
  // A way that grazes a corner is not given up for the rounding of the walker's place.
  if (terrain.isClear(mover.u, mover.v, spots[next].u, spots[next].v, mover.half - TOUCH / 2)) return false;
  const lattice = terrain.latticeFor(mover.half);
  return lattice.nodeFrom(mover) !== lattice.nodeAt(spots[next].u, spots[next].v);
}
