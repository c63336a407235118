import type { Entity } from '../../../ecs/entity';
import { hypot } from '../../../math/scalar';
import type { World } from '../../core/world';
import { Arrived, type Plan, WalkTo } from './agents';
import { Driver } from './driver';
import type { Spot } from './lattice';
import type { OpenGrid } from './open-grid';
import { findRoute, scratchSearch } from './route';
import { TOUCH } from './sweep';
import { ANY_COST } from './terrain';

const point = { x: 0.5, y: 0.5 };
/** Where the walker whose plan was looked at last is to head. */
const aim: Spot = { u: 0.5, v: 0.5 };
const goal: Spot = { u: 0.5, v: 0.5 };
/** The goal's u and v, the body's half, the limit of cost, and 1 for `closest`. */
const asked = [0.5, 0.5, 0.5, 0.5, 0.5];

export function steerWalkers(world: World): void {
  const walkers = world.query(WalkTo);
  if (!walkers.length) return;
  const { speed, stopDistance, grid: grids, paused, blocked } = world.columns(WalkTo);
  const driver = new Driver(world);
  const arrivals: { entity: Entity; reached: boolean }[] = [];
  for (let i = 0; i < walkers.length; i++) {
    const e = walkers[i];
    if (paused[e]) continue;
    const grid = driver.locate(e, grids[e]);
    const plan = grid && planFor(world, e, grid, driver);
    blocked[e] = Number(!plan?.spots.length);
    const pace = driver.paceOf(e, speed[e]);
    driver.stop(e);
    if (!plan?.spots.length) continue;
    const { spots, next } = plan;
    let toGo = driver.distanceTo(spots[next]) - stopDistance[e] / grid!.cellSize;
    for (let k = next + 1; k < spots.length; k++)
      toGo += hypot(spots[k].u - spots[k - 1].u, spots[k].v - spots[k - 1].v);
    if (toGo <= driver.slackOn(grid!)) arrivals.push({ entity: e, reached: plan.reached });
    else driver.drive(e, grid!, aim, next < spots.length - 1 ? pace : speed[e], toGo);
  }
  // Afterwards, since the game's hooks may change the grid or the other walkers.
  for (const arrival of arrivals) {
    if (world.isAlive(arrival.entity)) world.remove(arrival.entity, WalkTo);
    world.emit(Arrived, arrival);
  }
}

/** The walker's plan, made again if it no longer holds, with `next` at the corner to head for. */
function planFor(world: World, e: Entity, grid: OpenGrid, driver: Driver): Plan {
  const { x, y, speed, radius, maxCost, closest, plan: plans } = world.columns(WalkTo);
  const { body, spot } = driver;
  const { terrain, cellSize } = grid;
  // The entity is to end on the point, wherever its collider is.
  point.x = x[e] + body.x - body.pose.x;
  point.y = y[e] + body.y - body.pose.y;
  grid.spotOf(point, goal);
  const half = grid.halfOf(radius[e] || body.radius);
  const limit = maxCost[e] / cellSize;
  asked[0] = goal.u;
  asked[1] = goal.v;
  asked[2] = half;
  asked[3] = limit < Infinity ? limit : -1;
  asked[4] = closest[e];

  let plan = plans[e];
  const jump = 1 + (speed[e] * world.dt) / cellSize;
  if (
    !plan ||
    plan.digest !== terrain.digest ||
    !isAsked(plan) ||
    driver.distanceTo(plan) > jump ||
    isOffCourse(plan, grid, spot, half)
  ) {
    const options = { half, limit, smooth: true, diagonals: true, closest: !!closest[e] };
    const route = findRoute(
      world.local(scratchSearch),
      terrain.latticeFor(half),
      { ...spot },
      { ...goal },
      options,
    );
    const { spots = [], reached = false } = route ?? {};
    plan = plans[e] = {
      digest: terrain.digest,
      asked: [...asked],
      spots,
      reached,
      next: Number(spots.length > 1),
      ...spot,
    };
  }
  if (!plan.spots.length) return plan;
  plan.u = spot.u;
  plan.v = spot.v;
  takeAim(plan, grid, driver, half);
  return plan;
}

/** Passes the corners that the walker is done with, and sets `aim`. */
function takeAim(plan: Plan, grid: OpenGrid, driver: Driver, half: number): void {
  const { terrain } = grid;
  const { u, v } = driver.spot;
  const lattice = terrain.latticeFor(half);
  for (; ; plan.next++) {
    Object.assign(aim, plan.spots[plan.next]);
    if (plan.next === plan.spots.length - 1) return;
    const after = plan.spots[plan.next + 1];
    // It turns as soon as it is near a corner and can see the next, so that a crowd does not fight over one point.
    const limit = Math.min(ANY_COST, terrain.costAt(u, v));
    if (driver.distanceTo(aim) < 0.5 + half && terrain.isClear(u, v, after.u, after.v, half, limit)) continue;
    if (lattice.nodeFrom(u, v) === lattice.nodeAt(aim.u, aim.v)) lattice.lineUp(u, v, half, after, aim);
    if (driver.distanceTo(aim) > driver.slackOn(grid)) return;
  }
}

function isAsked(plan: Plan): boolean {
  for (let i = 0; i < asked.length; i++) if (Math.abs(plan.asked[i] - asked[i]) > TOUCH / 4) return false;
  return true;
}

/** Whether it has been pushed so that a wall is in the way. The step to the middle of its own node always stands. */
function isOffCourse({ spots, next }: Plan, { terrain }: OpenGrid, { u, v }: Spot, half: number): boolean {
  if (!spots.length || terrain.isClear(u, v, spots[next].u, spots[next].v, half - TOUCH / 2)) return false;
  const lattice = terrain.latticeFor(half);
  return lattice.nodeFrom(u, v) !== lattice.nodeAt(spots[next].u, spots[next].v);
}
