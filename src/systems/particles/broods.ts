import type { Entity } from '../../ecs/entity';
import { usageError } from '../../errors';
import { BROOD_WORDS, Brood } from '../../frame/particles';
import { clamp } from '../../math/scalar';
import type { Pose } from '../transform/transform';
import type { World } from '../world';
import { Births, Emitter } from './emitter';

/** Of one emitter at once. */
const MAX_PARTICLES = 4_000_000;
const { auto: AUTO, disc: DISC, box: BOX } = Emitter.fields.shape.codes;
const IDS = 0x1_0000_0000;

/** The next brood. Callers fill in its first eight numbers but the id, and then call `addBrood`. */
export const draft = new Float64Array(BROOD_WORDS);

export function addBrood(world: World, e: Entity, pose: Pose): void {
  const own = world.columns(Emitter);
  const { broods, nextId } = world.columns(Births);
  const { scaleX, scaleY } = pose;
  const isBox = own.shape[e] === BOX || (own.shape[e] === AUTO && !!(own.width[e] || own.height[e]));
  const direction = scaleY < 0 ? -own.direction[e] : own.direction[e];
  draft[Brood.ID] = nextId[e];
  draft[Brood.DIRECTION] = pose.angle + (scaleX < 0 ? Math.PI - direction : direction);
  draft[Brood.SPREAD] = own.spread[e];
  draft[Brood.SCALE] = Math.sqrt(Math.abs(scaleX * scaleY));
  draft[Brood.SPEED] = own.speed[e] * draft[Brood.SCALE];
  draft[Brood.SPEED_VARIATION] = own.speedVariation[e];
  draft[Brood.LIFETIME] = own.lifetime[e];
  draft[Brood.LIFETIME_VARIATION] = clamp(own.lifetimeVariation[e], 0, 1);
  draft[Brood.INHERIT] = own.inherit[e];
  draft[Brood.SHAPE] = isBox ? BOX : own.shape[e] || DISC;
  draft[Brood.HALF_WIDTH] = Math.abs((isBox ? own.width[e] / 2 : own.radius[e]) * scaleX);
  draft[Brood.HALF_HEIGHT] = Math.abs((isBox ? own.height[e] / 2 : own.radius[e]) * scaleY);
  draft[Brood.ANGLE] = pose.angle;
  draft[Brood.GRAVITY_X] = own.gravityX[e];
  draft[Brood.GRAVITY_Y] = own.gravityY[e];
  draft[Brood.DRAG] = Math.max(own.drag[e], 0);
  // An emitter with a NaN or an infinity lets nothing out, and the game goes on.
  if (!draft.every(Number.isFinite)) return;
  checkCount(e);

  const list = broods[e];
  nextId[e] = (nextId[e] + draft[Brood.COUNT]) % IDS;
  if (continuesLast(list)) list[list.length - BROOD_WORDS + Brood.COUNT] += draft[Brood.COUNT];
  else for (let i = 0; i < BROOD_WORDS; i++) list.push(draft[i]);
}

function checkCount(e: Entity): void {
  const living = draft[Brood.INTERVAL] ? longestLife(draft, 0) / draft[Brood.INTERVAL] : draft[Brood.COUNT];
  if (living <= MAX_PARTICLES) return;
  throw usageError(
    `The Emitter of entity ${e} would have ${Math.round(living)} particles at once, and the limit is ${MAX_PARTICLES}. ` +
      'Lower its rate, lifetime or burst.',
  );
}

/** A still emitter with steady settings needs only one brood, however long it runs. */
function continuesLast(list: number[]): boolean {
  const at = list.length - BROOD_WORDS;
  if (at < 0 || draft[Brood.VX] || draft[Brood.VY]) return false;
  for (let i = Brood.INTERVAL; i < BROOD_WORDS; i++) if (list[at + i] !== draft[i]) return false;
  const due = list[at + Brood.BORN] + list[at + Brood.COUNT] * list[at + Brood.INTERVAL];
  return Math.abs(due - draft[Brood.BORN]) < 1e-6;
}

export function longestLife(list: ArrayLike<number>, at: number): number {
  return list[at + Brood.LIFETIME] * (1 + list[at + Brood.LIFETIME_VARIATION]);
}

/** How many of a brood's first particles are certainly dead at this time. */
export function deadIn(list: number[], at: number, time: number): number {
  const overdue = time - list[at + Brood.BORN] - longestLife(list, at);
  if (overdue < 0) return 0;
  const interval = list[at + Brood.INTERVAL];
  return Math.min(interval ? Math.floor(overdue / interval) + 1 : Infinity, list[at + Brood.COUNT]);
}

export function dropDead(list: number[], time: number): void {
  let at = 0;
  while (at < list.length && deadIn(list, at, time) === list[at + Brood.COUNT]) at += BROOD_WORDS;
  if (at) list.splice(0, at);
}
