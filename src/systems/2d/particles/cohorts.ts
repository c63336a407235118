import type { Entity } from '../../../ecs/entity';
import { usageError } from '../../../errors';
import { COHORT_WORDS, Cohort } from '../../../frame/features/particles';
import { clamp } from '../../../math/scalar';
import type { Pose } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { Births, Emitter } from './emitter';

/** Of one emitter at once. */
const MAX_PARTICLES = 4_000_000;
const { auto: AUTO, disc: DISC, box: BOX } = Emitter.fields.shape.codes;
const IDS = 0x1_0000_0000;

/** The next cohort. Callers fill in its first eight numbers but the id, and then call `addCohort`. */
export const draft = new Float64Array(COHORT_WORDS);

export function addCohort(world: World, e: Entity, pose: Pose): void {
  const own = world.columns(Emitter);
  const { cohorts, nextId } = world.columns(Births);
  const { scaleX, scaleY } = pose;
  const isBox = own.shape[e] === BOX || (own.shape[e] === AUTO && !!(own.width[e] || own.height[e]));
  const direction = scaleY < 0 ? -own.direction[e] : own.direction[e];
  draft[Cohort.ID] = nextId[e];
  draft[Cohort.DIRECTION] = pose.angle + (scaleX < 0 ? Math.PI - direction : direction);
  draft[Cohort.SPREAD] = own.spread[e];
  draft[Cohort.SCALE] = Math.sqrt(Math.abs(scaleX * scaleY));
  draft[Cohort.SPEED] = own.speed[e] * draft[Cohort.SCALE];
  draft[Cohort.SPEED_VARIATION] = own.speedVariation[e];
  draft[Cohort.LIFETIME] = own.lifetime[e];
  draft[Cohort.LIFETIME_VARIATION] = clamp(own.lifetimeVariation[e], 0, 1);
  draft[Cohort.INHERIT] = own.inherit[e];
  draft[Cohort.SHAPE] = isBox ? BOX : own.shape[e] || DISC;
  draft[Cohort.HALF_WIDTH] = Math.abs((isBox ? own.width[e] / 2 : own.radius[e]) * scaleX);
  draft[Cohort.HALF_HEIGHT] = Math.abs((isBox ? own.height[e] / 2 : own.radius[e]) * scaleY);
  draft[Cohort.ANGLE] = pose.angle;
  draft[Cohort.GRAVITY_X] = own.gravityX[e];
  draft[Cohort.GRAVITY_Y] = own.gravityY[e];
  draft[Cohort.DRAG] = Math.max(own.drag[e], 0);
  // An emitter with a NaN or an infinity lets nothing out, and the game goes on.
  if (!draft.every(Number.isFinite)) return;
  checkCount(e);

  const list = cohorts[e];
  nextId[e] = (nextId[e] + draft[Cohort.COUNT]) % IDS;
  if (continuesLast(list)) list[list.length - COHORT_WORDS + Cohort.COUNT] += draft[Cohort.COUNT];
  else for (let i = 0; i < COHORT_WORDS; i++) list.push(draft[i]);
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
function continuesLast(list: number[]): boolean {
  const at = list.length - COHORT_WORDS;
  if (at < 0 || draft[Cohort.VX] || draft[Cohort.VY]) return false;
  for (let i = Cohort.INTERVAL; i < COHORT_WORDS; i++) if (list[at + i] !== draft[i]) return false;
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

export function dropDead(list: number[], time: number): void {
  let at = 0;
  while (at < list.length && deadIn(list, at, time) === list[at + Cohort.COUNT]) at += COHORT_WORDS;
  if (at) list.splice(0, at);
}
