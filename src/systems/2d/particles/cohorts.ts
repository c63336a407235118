import type { Entity } from '../../../ecs/entity';
import { usageError } from '../../../errors';
import { Cohort, SpaceCohort } from '../../../frame/features/particles';
import type { Vec3 } from '../../../math/rotation';
import { clamp } from '../../../math/scalar';
import type { World } from '../../core/world';
import { type Kind, draft } from './kinds';

/** Of one emitter at once. */
const MAX_PARTICLES = 4_000_000;
const IDS = 0x1_0000_0000;

/** Adds the draft, in which the caller has put the count, the times, the place and the velocity. */
export function addCohort(world: World, kind: Kind, e: Entity, towards?: Readonly<Vec3>): void {
  const own = world.columns(kind.emitter);
  const { cohorts, nextId } = world.columns(kind.births);
  kind.aim(world, e, towards);
  draft[Cohort.ID] = nextId[e];
  draft[Cohort.SPREAD] = own.spread[e];
  draft[Cohort.SPEED] = own.speed[e] * draft[Cohort.SCALE];
  draft[Cohort.SPEED_VARIATION] = own.speedVariation[e];
  draft[Cohort.LIFETIME] = own.lifetime[e];
  draft[Cohort.LIFETIME_VARIATION] = clamp(own.lifetimeVariation[e], 0, 1);
  draft[Cohort.INHERIT] = own.inherit[e];
  draft[Cohort.GRAVITY_X] = own.gravityX[e];
  draft[Cohort.GRAVITY_Y] = own.gravityY[e];
  draft[Cohort.DRAG] = Math.max(own.drag[e], 0);
  // An emitter with a NaN or an infinity lets nothing out, and the game goes on.
  if (!draft.every(Number.isFinite)) return;
  checkCount(e);

  const list = cohorts[e];
  nextId[e] = (nextId[e] + draft[Cohort.COUNT]) % IDS;
  if (continuesLast(list, kind)) list[list.length - kind.words + Cohort.COUNT] += draft[Cohort.COUNT];
  else for (let i = 0; i < kind.words; i++) list.push(draft[i]);
}

function checkCount(e: Entity): void {
  const living = draft[Cohort.INTERVAL]
    ? longestLife(draft, 0) / draft[Cohort.INTERVAL]
    : draft[Cohort.COUNT];
  if (living <= MAX_PARTICLES) return;
  throw usageError(
    `The Emitter of entity ${e} would have ${Math.round(living)} particles at once, and the limit is ${MAX_PARTICLES}. ` +
      'Lower its rate, lifetime or burst.',
  );
}

/** A still emitter with steady settings needs only one cohort, however long it runs. */
function continuesLast(list: number[], { words }: Kind): boolean {
  const at = list.length - words;
  if (at < 0 || draft[Cohort.VX] || draft[Cohort.VY] || draft[SpaceCohort.VZ]) return false;
  for (let i = Cohort.INTERVAL; i < words; i++) if (list[at + i] !== draft[i]) return false;
  const due = list[at + Cohort.BORN] + list[at + Cohort.COUNT] * list[at + Cohort.INTERVAL];
  return Math.abs(due - draft[Cohort.BORN]) < 1e-6;
}

export function longestLife(list: ArrayLike<number>, at: number): number {
  return list[at + Cohort.LIFETIME] * (1 + list[at + Cohort.LIFETIME_VARIATION]);
}

/** How many of a cohort's first particles are certainly dead at this time. */
export function deadIn(list: number[], at: number, time: number): number {
  const overdue = time - list[at + Cohort.BORN] - longestLife(list, at);
  if (overdue < 0) return 0;
  const interval = list[at + Cohort.INTERVAL];
  return Math.min(interval ? Math.floor(overdue / interval) + 1 : Infinity, list[at + Cohort.COUNT]);
}

export function dropDead(list: number[], { words }: Kind, time: number): void {
  let at = 0;
  while (at < list.length && deadIn(list, at, time) === list[at + Cohort.COUNT]) at += words;
  if (at) list.splice(0, at);
}
