import type { Entity } from '../../../ecs/entity';
import { describe, usageError } from '../../../errors';
import { COHORT_WORDS, Cohort } from '../../../frame/features/particles';
import type { Point } from '../../../math/point';
import { clamp, hypot } from '../../../math/scalar';
import { Layer, Visibility } from '../../core/transform/appearance';
import { Transform, createPose } from '../../core/transform/transform';
import { worldPose } from '../../core/transform/world-pose';
import type { World } from '../../core/world';
import { addCohort, deadIn, draft, dropDead } from './cohorts';
import { Births, Emitter } from './emitter';

/** Seconds for which the dead are kept: a picture shows a moment up to one frame before its tick. */
const GRACE = 0.1;
/** Sums of steps can fall short of a whole particle by a few last bits. */
const ROUNDING = 1e-9;

const pose = createPose();

export function emitParticles(world: World): void {
  const { rate, emitting, duration, despawnWhenDone } = world.columns(Emitter);
  const { cohorts } = world.columns(Births);
  for (const e of world.query(Emitter, Births, Transform)) {
    if (!world.isAlive(e)) continue;
    const dt = world.tick ? world.dt : 0;
    locate(world, e);
    dropDead(cohorts[e], world.time - GRACE);
    flow(world, e, dt);
    letOutBurst(world, e);
    const goesOn = emitting[e] && rate[e] > 0 && duration[e] > 0;
    if (despawnWhenDone[e] && !goesOn && !cohorts[e].length) world.despawn(e);
  }
}

/** Leaves the emitter's pose in `pose`, and starts it if it is new. */
function locate(world: World, e: Entity): void {
  const { started, nextId, x, y } = world.columns(Births);
  worldPose(world, e, pose);
  if (started[e]) return;
  started[e] = 1;
  [x[e], y[e]] = [pose.x, pose.y];
  // Not from world.random, so that adding an effect changes nothing else in a game.
  nextId[e] = Math.imul(world.entities.spawnOrder[e], 0x9e3779b1) >>> 0;
  const { prewarm, emitting, lifetime, lifetimeVariation } = world.columns(Emitter);
  const life = lifetime[e] * (1 + clamp(lifetimeVariation[e], 0, 1));
  if (prewarm[e] && emitting[e]) pour(world, e, world.time - (world.tick ? world.dt : 0) - life, life, 0, 0);
}

function flow(world: World, e: Entity, dt: number): void {
  const { emitting, duration, jumpDistance } = world.columns(Emitter);
  const { x, y } = world.columns(Births);
  const dx = pose.x - x[e];
  const dy = pose.y - y[e];
  x[e] = pose.x;
  y[e] = pose.y;
  if (!emitting[e] || !dt || !(duration[e] > 0)) return;
  const perSecond = hypot(dx, dy) > jumpDistance[e] ? 0 : 1 / dt;
  const seconds = Math.min(dt, duration[e]);
  duration[e] -= seconds;
  pour(world, e, world.time - dt, seconds, dx * perSecond, dy * perSecond);
}

/** Spreads births evenly over a stretch of time, and over the emitter's way in it. */
function pour(world: World, e: Entity, from: number, seconds: number, vx: number, vy: number): void {
  const rate = world.columns(Emitter).rate[e];
  const { owed } = world.columns(Births);
  if (!(rate > 0 && rate < Infinity && Number.isFinite(seconds))) return;
  const born = from + (1 - owed[e]) / rate;
  const count = Math.floor((owed[e] += rate * seconds) + ROUNDING);
  if (count === 0) return;
  owed[e] -= count;
  draft[Cohort.COUNT] = count;
  draft[Cohort.BORN] = born;
  draft[Cohort.INTERVAL] = 1 / rate;
  draft[Cohort.X] = pose.x - vx * (world.time - born);
  draft[Cohort.Y] = pose.y - vy * (world.time - born);
  draft[Cohort.VX] = vx;
  draft[Cohort.VY] = vy;
  addCohort(world, e, pose);
}

function letOutBurst(world: World, e: Entity): void {
  const { burst: pending } = world.columns(Emitter);
  if (pending[e] > 0) addBurst(world, e, pending[e]);
  pending[e] = 0;
}

function addBurst(world: World, e: Entity, count: number): void {
  draft.fill(0);
  draft[Cohort.COUNT] = count;
  draft[Cohort.BORN] = world.time;
  draft[Cohort.X] = pose.x;
  draft[Cohort.Y] = pose.y;
  addCohort(world, e, pose);
}

/** Lets out particles at once, at the emitter or at a place in the world. One emitter can serve many places. */
export function burst(world: World, emitter: Entity, count: number, at?: Readonly<Point>): void {
  world.expectHas(emitter, Emitter);
  if (!(Number.isFinite(count) && count >= 0))
    throw usageError(`burst() got ${describe(count)} particles. Give 0 or more.`);
  locate(world, emitter);
  if (at) [pose.x, pose.y] = [at.x, at.y];
  if (Math.round(count)) addBurst(world, emitter, Math.round(count));
}

/** The living particles of one emitter, or of all. With a `lifetimeVariation`, each counts for the longest life. */
export function countParticles(world: World, emitter?: Entity): number {
  const { cohorts } = world.columns(Births);
  let count = 0;
  for (const e of world.query(Emitter, Births)) {
    if (emitter !== undefined && e !== emitter) continue;
    for (let at = 0; at < cohorts[e].length; at += COHORT_WORDS) {
      count += cohorts[e][at + Cohort.COUNT] - deadIn(cohorts[e], at, world.time);
    }
  }
  return count;
}

/** Hands the particles of a departing emitter to an entity of their own, which sorts where it did. */
export function leaveParticles(world: World, e: Entity): void {
  if (!world.has(e, Births)) return;
  if (world.columns(Emitter).linger[e] && world.has(e, Transform) && world.entityCount < world.capacity) {
    locate(world, e);
    letOutBurst(world, e);
    if (world.get(e, Births).cohorts.length) spawnHeir(world, e);
  }
  world.set(e, Births, { cohorts: [], started: false });
}

function spawnHeir(world: World, e: Entity): void {
  let layer: string | undefined;
  let opacity = 1;
  for (let member: Entity | null = e; member; member = world.parent(member)) {
    if (world.has(member, Layer)) layer ??= world.get(member, Layer).name;
    if (!world.has(member, Visibility)) continue;
    const own = world.get(member, Visibility);
    opacity *= own.visible ? own.opacity : 0;
  }
  world.spawn(
    Transform({ ...pose }),
    Births(world.get(e, Births)),
    Emitter({ ...world.get(e, Emitter), emitting: false, despawnWhenDone: true, linger: false }),
    Layer({ name: layer }),
    Visibility({ opacity }),
  );
}

export function shiftBirths(world: World, seconds: number): void {
  const { cohorts } = world.columns(Births);
  for (const e of world.query(Births)) {
    for (let at = 0; at < cohorts[e].length; at += COHORT_WORDS) cohorts[e][at + Cohort.BORN] += seconds;
  }
}
