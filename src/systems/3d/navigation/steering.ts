import type { Entity } from '../../../ecs/entity';
import * as quat from '../../../math/quat';
import type { Quat } from '../../../math/rotation';
import { hypot } from '../../../math/scalar';
import { Arrived } from '../../agents/agents';
import type { World } from '../../core/world';
import { setWorldPosition, setWorldRotation, worldPosition } from '../space/aiming';
import { createPlacement, worldPlacement } from '../space/placement';
import { Chase3D, NavAgent, WalkTo3D } from './agents';
import { avoidEachOther } from './avoidance';
import { bodyOf } from './body';
import { NavMesh } from './components';
import { type Level, levelOf } from './level';
import { Mover } from './mover';
import { Navigator } from './orders';

const createMovers = (): Mover[] => [];
/** Of its speed: below this, an agent is only being jostled, and does not turn. */
const TURNS_ABOVE = 0.2;

export function steerAgents(world: World): void {
  const levels = new Map<Entity, Level>();
  // Also without agents, so that a level is baked as it begins and not when its first enemy comes.
  for (const e of navMeshes(world)) levels.set(e, levelOf(world, e));
  const agents = world.query(NavAgent);
  if (!agents.length || !(world.dt > 0)) return;
  const pool = world.local(createMovers);
  const navigator = new Navigator(world);
  const movers: Mover[] = [];
  for (let i = 0; i < agents.length; i++) {
    const mover = read(world, agents[i], levels, (pool[i] ??= new Mover()));
    if (mover.isChasing) navigator.chase(mover);
    else if (mover.isSteered) navigator.walk(mover);
    if (mover.spot) movers.push(mover);
  }
  avoidEachOther(movers, world.dt);
  for (let i = 0; i < agents.length; i++) move(world, pool[i]);
  // Afterwards, since the game's hooks may change the level or the other agents.
  for (const arrival of navigator.arrivals) {
    if (world.isAlive(arrival.entity)) world.remove(arrival.entity, WalkTo3D);
    world.emit(Arrived, arrival);
  }
}

/** In the order of their spawning. */
export function navMeshes(world: World): Entity[] {
  const { spawnOrder } = world.entities;
  // In the local part, a plugin's own queries pass over shared entities.
  return [...new Set([...world.shared.query(NavMesh), ...world.query(NavMesh)])].sort(
    (a, b) => spawnOrder[a] - spawnOrder[b],
  );
}

function read(world: World, e: Entity, levels: Map<Entity, Level>, mover: Mover): Mover {
  const { radius, navMesh, vx, vz } = world.columns(NavAgent);
  const order = world.has(e, WalkTo3D)
    ? world.columns(WalkTo3D)
    : world.has(e, Chase3D) && world.columns(Chase3D);
  worldPosition(world, e, mover.position);
  mover.entity = e;
  mover.level = mover.spot = mover.facing = undefined;
  for (const [entity, level] of levels) {
    if (mover.spot || (world.isAlive(navMesh[e]) && navMesh[e] !== entity)) continue;
    mover.spot = level.surface.locate(mover.position);
    mover.level = level;
    mover.radius = radius[e] || level.surface.settings.radius;
    mover.height = level.surface.settings.height;
  }
  mover.isSteered = !!order && !order.paused[e];
  mover.isChasing = mover.isSteered && !world.has(e, WalkTo3D);
  mover.speed = order ? order.speed[e] : 0;
  mover.x = mover.z = mover.remaining = 0;
  const body = !mover.isSteered && bodyOf(world, e);
  const walker = body && world.columns(body);
  // Pausing stops it once. From then on, its body is the game's.
  if (!mover.isSteered && (vx[e] || vz[e]) && walker && walker.vx[e] === vx[e] && walker.vz[e] === vz[e])
    halt(world, e);
  mover.lastX = walker ? walker.vx[e] : vx[e];
  mover.lastZ = walker ? walker.vz[e] : vz[e];
  return mover;
}

/** Stops an agent. */
export function halt(world: World, e: Entity): void {
  if (!world.has(e, NavAgent)) return;
  world.set(e, NavAgent, { vx: 0, vz: 0, plan: null });
  const body = bodyOf(world, e);
  if (body && world.columns(NavAgent).moves[e]) world.set(e, body, { vx: 0, vz: 0 });
}

function move(world: World, mover: Mover): void {
  const { entity: e, position, spot, level, speed } = mover;
  const { dt } = world;
  const { vx, vz, moves } = world.columns(NavAgent);
  vx[e] = vz[e] = 0;
  if (!mover.isSteered) return;
  const body = bodyOf(world, e);
  // One that has been pushed off the surface goes back to it, even with nowhere to go.
  const off = spot ? hypot(spot.point[0] - position[0], spot.point[2] - position[2]) : 0;
  if (spot && (mover.x || mover.z || off > level!.surface.settings.cellSize)) {
    const end = level!.surface.slide(spot, mover.x * dt, mover.z * dt);
    const way = hypot(end[0] - position[0], end[2] - position[2]);
    const rate = way && Math.min(way / dt, speed) / way;
    vx[e] = (end[0] - position[0]) * rate;
    vz[e] = (end[2] - position[2]) * rate;
    end[0] = position[0] + vx[e] * dt;
    end[2] = position[2] + vz[e] * dt;
    if (moves[e] && !body) setWorldPosition(world, e, level!.settle(end));
  }
  if (moves[e] && body) world.set(e, body, { vx: vx[e], vz: vz[e] });
  if (mover.facing) turn(world, e, mover.facing[0] - position[0], mover.facing[2] - position[2]);
  else if (hypot(vx[e], vz[e]) > speed * TURNS_ABOVE) turn(world, e, vx[e], vz[e]);
}

const placement = createPlacement();
const wanted: Quat = [0, 0, 0, 1];

function turn(world: World, e: Entity, x: number, z: number): void {
  const step = world.columns(NavAgent).turnSpeed[e] * world.dt;
  if (!step || !hypot(x, z)) return;
  const { rotation } = worldPlacement(world, e, placement);
  setWorldRotation(
    world,
    e,
    quat.rotateTowards(rotation, quat.facing([x, 0, z], undefined, wanted), step, wanted),
  );
}
