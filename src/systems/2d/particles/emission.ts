import type { Entity } from '../../../ecs/entity';
import { describe, usageError } from '../../../errors';
import { Cohort, SpaceCohort } from '../../../frame/features/particles';
import type { Point } from '../../../math/point';
import type { Vec3 } from '../../../math/rotation';
import { clamp, hypot } from '../../../math/scalar';
import { layerOf } from '../../core/transform/ancestors';
import { Layer, Visibility } from '../../core/transform/appearance';
import { Transform } from '../../core/transform/transform';
import { spatialSlot, worldPose } from '../../core/transform/world-pose';
import type { World } from '../../core/world';
import { addCohort, deadIn, dropDead } from './cohorts';
import { Births3D } from './emitter-3d';
import { FLAT, KINDS, type Kind, SPACE, draft, pose } from './kinds';

/** Seconds for which the dead are kept: a picture shows a moment up to one frame before its tick. */
const GRACE = 0.1;
/** Sums of steps can fall short of a whole particle by a few last bits. */
const ROUNDING = 1e-9;

/** Of the emitter in hand. */
const velocity: Vec3 = [0, 0, 0];

export function emitParticles(world: World): void {
  for (const kind of KINDS) emit(world, kind);
}

function emit(world: World, kind: Kind): void {
  const { rate, emitting, duration, despawnWhenDone } = world.columns(kind.emitter);
  const { cohorts } = world.columns(kind.births);
  for (const e of world.query(kind.emitter, kind.births, Transform)) {
    if (!world.isAlive(e)) continue;
    const dt = world.tick ? world.dt : 0;
    locate(world, kind, e);
    dropDead(cohorts[e], kind, world.time - GRACE);
    flow(world, kind, e, dt);
    letOutBurst(world, kind, e);
    const goesOn = emitting[e] && rate[e] > 0 && duration[e] > 0;
    if (despawnWhenDone[e] && !goesOn && !cohorts[e].length) world.despawn(e);
  }
}

/** Leaves the emitter's pose in `pose`, and starts it if it is new. */
function locate(world: World, kind: Kind, e: Entity): void {
  const { started, nextId, x, y } = world.columns(kind.births);
  worldPose(world, e, pose);
  if (started[e]) return;
  started[e] = 1;
  [x[e], y[e]] = [pose.x, pose.y];
  if (kind.inSpace) world.columns(Births3D).z[e] = pose.z;
  // Not from world.random, so that adding an effect changes nothing else in a game.
  nextId[e] = Math.imul(world.entities.spawnOrder[e], 0x9e3779b1) >>> 0;
  const { prewarm, emitting, lifetime, lifetimeVariation } = world.columns(kind.emitter);
  const life = lifetime[e] * (1 + clamp(lifetimeVariation[e], 0, 1));
  velocity.fill(0);
  if (prewarm[e] && emitting[e]) pour(world, kind, e, world.time - (world.tick ? world.dt : 0) - life, life);
}

function flow(world: World, kind: Kind, e: Entity, dt: number): void {
  const { emitting, duration, jumpDistance } = world.columns(kind.emitter);
  const { x, y } = world.columns(kind.births);
  const dx = pose.x - x[e];
  const dy = pose.y - y[e];
  const dz = kind.inSpace ? pose.z - world.columns(Births3D).z[e] : 0;
  if (kind.inSpace) world.columns(Births3D).z[e] = pose.z;
  x[e] = pose.x;
  y[e] = pose.y;
  if (!emitting[e] || !dt || !(duration[e] > 0)) return;
  const perSecond = hypot(dx, dy, dz) > jumpDistance[e] ? 0 : 1 / dt;
  const seconds = Math.min(dt, duration[e]);
  duration[e] -= seconds;
  velocity[0] = dx * perSecond;
  velocity[1] = dy * perSecond;
  velocity[2] = dz * perSecond;
  pour(world, kind, e, world.time - dt, seconds);
}

/** Spreads births evenly over a stretch of time, and over the emitter's way in it. */
function pour(world: World, kind: Kind, e: Entity, from: number, seconds: number): void {
  const rate = world.columns(kind.emitter).rate[e];
  const { owed } = world.columns(kind.births);
  if (!(rate > 0 && rate < Infinity && Number.isFinite(seconds))) return;
  const born = from + (1 - owed[e]) / rate;
  const count = Math.floor((owed[e] += rate * seconds) + ROUNDING);
  if (count === 0) return;
  owed[e] -= count;
  draft[Cohort.COUNT] = count;
  draft[Cohort.BORN] = born;
  draft[Cohort.INTERVAL] = 1 / rate;
  draft[Cohort.X] = pose.x - velocity[0] * (world.time - born);
  draft[Cohort.Y] = pose.y - velocity[1] * (world.time - born);
  draft[SpaceCohort.Z] = pose.z - velocity[2] * (world.time - born);
  draft[Cohort.VX] = velocity[0];
  draft[Cohort.VY] = velocity[1];
  draft[SpaceCohort.VZ] = velocity[2];
  addCohort(world, kind, e);
}

function letOutBurst(world: World, kind: Kind, e: Entity): void {
  const { burst: pending } = world.columns(kind.emitter);
  if (pending[e] > 0) addBurst(world, kind, e, pending[e]);
  pending[e] = 0;
}

function addBurst(world: World, kind: Kind, e: Entity, count: number, towards?: Readonly<Vec3>): void {
  draft.fill(0);
  draft[Cohort.COUNT] = count;
  draft[Cohort.BORN] = world.time;
  draft[Cohort.X] = pose.x;
  draft[Cohort.Y] = pose.y;
  draft[SpaceCohort.Z] = pose.z;
  addCohort(world, kind, e, towards);
}

/**
 * Lets out particles at once, at the emitter or at a place in the world, so that one emitter can serve many places.
 * `direction` is one in the world, such as a hit's normal, for this burst alone.
 */
export function burst(
  world: World,
  emitter: Entity,
  count: number,
  at?: Readonly<Point & { z?: number }> | Readonly<Vec3>,
  direction?: Readonly<Vec3>,
): void {
  const kind = world.has(emitter, SPACE.emitter) ? SPACE : FLAT;
  world.expectHas(emitter, kind.emitter);
  if (!(Number.isFinite(count) && count >= 0))
    throw usageError(`burst() got ${describe(count)} particles. Give 0 or more.`);
  if (direction !== undefined && direction?.length !== 3)
    throw usageError(`burst() got ${describe(direction)} as its direction. Give [x, y, z].`);
  locate(world, kind, emitter);
  if (at) [pose.x, pose.y, pose.z = 0] = 'x' in at ? [at.x, at.y, at.z ?? pose.z] : at;
  if (Math.round(count)) addBurst(world, kind, emitter, Math.round(count), direction);
}

/** The living particles of one emitter, or of all. With a `lifetimeVariation`, each counts for the longest life. */
export function countParticles(world: World, emitter?: Entity): number {
  let count = 0;
  for (const kind of KINDS) {
    const { cohorts } = world.columns(kind.births);
    for (const e of world.query(kind.emitter, kind.births)) {
      if (emitter !== undefined && e !== emitter) continue;
      for (let at = 0; at < cohorts[e].length; at += kind.words)
        count += cohorts[e][at + Cohort.COUNT] - deadIn(cohorts[e], at, world.time);
    }
  }
  return count;
}

/** Hands the particles of a departing emitter to an entity of their own, which sorts where it did. */
export function leaveParticles(world: World, kind: Kind, e: Entity): void {
  if (!world.has(e, kind.births)) return;
  if (
    world.columns(kind.emitter).linger[e] &&
    world.has(e, Transform) &&
    world.entityCount < world.capacity
  ) {
    locate(world, kind, e);
    letOutBurst(world, kind, e);
    if (world.get(e, kind.births).cohorts.length) spawnLingeringEmitter(world, kind, e);
  }
  world.set(e, kind.births, { cohorts: [], started: false });
}

function spawnLingeringEmitter(world: World, kind: Kind, e: Entity): void {
  // This becomes state, so it cannot come from the scene graph, which only a world that is drawn has.
  let opacity = 1;
  for (let member: Entity | null = e; member; member = world.parent(member)) {
    if (!world.has(member, Visibility)) continue;
    const own = world.get(member, Visibility);
    opacity *= own.visible ? own.opacity : 0;
  }
  world.spawn(
    ...(world.local(spatialSlot).facing?.(e) ?? []),
    Transform({ ...pose }),
    kind.births(world.get(e, kind.births)),
    kind.emitter({ ...world.get(e, kind.emitter), emitting: false, despawnWhenDone: true, linger: false }),
    Layer({ name: world.layers[layerOf(world, e)].name }),
    Visibility({ opacity }),
  );
}

export function shiftBirths(world: World, seconds: number): void {
  for (const { births, words } of KINDS) {
    const { cohorts } = world.columns(births);
    for (const e of world.query(births))
      for (let at = 0; at < cohorts[e].length; at += words) cohorts[e][at + Cohort.BORN] += seconds;
  }
}
