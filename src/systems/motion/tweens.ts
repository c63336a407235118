import type { AnyComponent } from '../../ecs/component';
import type { TableView } from '../../ecs/views';
import { usageError } from '../../errors';
import { clamp, lerp } from '../../math/scalar';
import type { World } from '../core/world';
import { ease } from './easing';
import type { Action, Subject } from './steps';
import type { Cue } from './timeline';

export type TweenAction = Extract<Action, { do: 'tween' }>;

/** A tween that has begun. */
export interface Tween {
  /** Its cue's index. */
  readonly cue: number;
  readonly id: number;
  /** A relative tween's ends shift by whatever else moves the field. */
  readonly ends: { readonly claim: string; from: number; to: number }[];
}

/** The tweens that share a field. Only the relative ones among them write. */
interface SharedClaim {
  readonly ids: Set<number>;
  /** What the field's type rounded off when one of them ended. The next to write adds it, so their sum is exact. */
  remainder: number;
}

/** For each field that is being tweened, the id of the tween that has it, or those that share it. */
export type Claims = Map<string, number | SharedClaim>;

export function copyClaims(claims: Claims): Claims {
  const copy = new Map(claims);
  claims.forEach(
    (held, claim) => typeof held === 'object' && copy.set(claim, { ...held, ids: new Set(held.ids) }),
  );
  return copy;
}

export const claimOf = ({ target }: Cue, subject: Subject, field: string): string =>
  `${target} ${subject.name} ${field}`;

/** Seconds since a tween began: now, and when it last wrote. In an object, as bare fractions would be allocated. */
export interface Progress {
  elapsed: number;
  before: number;
}

const tables = (): Record<Subject['kind'], Map<string, TableView>> => ({
  component: new Map(),
  resource: new Map(),
});

export function tableOf(world: World, { kind, name }: Subject): TableView {
  const known = world.local(tables)[kind];
  let table = known.get(name);
  if (table) return table;
  const definition = world.findDefinition(kind, name);
  if (!definition)
    throw usageError(`A sequence uses the ${kind} "${name}", which this game does not declare.`);
  table = world.table(definition);
  known.set(name, table);
  return table;
}

/** The row that a cue writes, or -1 if its entity is gone. An entity that lacks the component is given it. */
export function rowFor(world: World, { target }: Cue, table: TableView): number {
  if (target === null) return 0;
  const entity = world.deref(target);
  if (!entity) return -1;
  const component = table.definition as AnyComponent;
  if (!world.has(entity, component)) world.add(entity, component);
  return entity;
}

export function beginTween(world: World, cue: Cue, id: number, claims: Claims): Tween['ends'] {
  const { subject, tracks, relative } = cue.action as TweenAction;
  const table = tableOf(world, subject);
  const row = rowFor(world, cue, table);
  if (row < 0) return [];
  return tracks.map(({ field, value, from: given }) => {
    const claim = claimOf(cue, subject, field);
    const from = given ?? (table.named[field][row] as number);
    const held = claims.get(claim);
    if (!relative || given !== null || held === undefined) claims.set(claim, id);
    // An amount of 0 has nothing to add, and must not stop a tweenTo().
    else if (value && typeof held === 'number') claims.set(claim, { ids: new Set([held, id]), remainder: 0 });
    else if (value && typeof held === 'object') held.ids.add(id);
    if (relative && given !== null)
      table.named[field][row] = asStored(table.definition.fields[field].type, from);
    return { claim, from, to: relative ? from + value : value };
  });
}

export function applyTween(
  world: World,
  cue: Cue,
  { id, ends }: Tween,
  progress: Progress,
  claims: Claims,
): void {
  const action = cue.action as TweenAction;
  const { definition, named } = tableOf(world, action.subject);
  const entity = world.deref(cue.target);
  if (cue.target !== null && !(entity && world.has(entity, definition as AnyComponent))) return;
  if (entity) world.noteEdit(entity, definition as AnyComponent);
  const row = entity ?? 0;
  const share = shareAt(action, progress.elapsed);
  const shareBefore = action.relative ? shareAt(action, progress.before) : 0;
  for (let i = 0; i < ends.length; i++) {
    const end = ends[i];
    const held = claims.get(end.claim);
    const shared = typeof held === 'object' && action.relative && held.ids.has(id) ? held : undefined;
    if (held !== id && !shared) continue;
    const { field } = action.tracks[i];
    const { type } = definition.fields[field];
    const column = named[field];
    if (action.relative) {
      // Measured from what it last wrote, so that rounding does not build up from tick to tick.
      const written = asStored(type, valueAt(end, shareBefore));
      const moved = (column[row] as number) - written + (shared?.remainder ?? 0);
      if (moved && Number.isFinite(moved)) {
        end.from += moved;
        end.to += moved;
      }
    }
    const value = type === 'color' && share !== 1 ? mixColors(end.from, end.to, share) : valueAt(end, share);
    column[row] = asStored(type, value);
    if (shared) shared.remainder = progress.elapsed === Infinity ? value - (column[row] as number) : 0;
  }
}

export function releaseClaims({ id, ends }: Tween, claims: Claims): void {
  for (const { claim } of ends) {
    const held = claims.get(claim);
    if (typeof held === 'object' ? held.ids.delete(id) && !held.ids.size : held === id) claims.delete(claim);
  }
}

function shareAt({ seconds, yoyo, ease: easing }: TweenAction, elapsed: number): number {
  const way = elapsed > 0 ? elapsed / seconds : 0;
  return ease(easing, yoyo && way > 1 ? 2 - way : way);
}

function valueAt({ from, to }: Tween['ends'][number], share: number): number {
  return share === 1 ? to : lerp(from, to, share);
}

function asStored(type: string, value: number): number {
  return type === 'i32' ? Math.round(value) | 0 : type === 'f32' ? Math.fround(value) : value;
}

/** A wholly transparent end takes the other's hue, so that a fade does not pass through grey. */
function mixColors(from: number, to: number, share: number): number {
  if (!(from >>> 24)) from = to & 0xffffff;
  if (!(to >>> 24)) to = from & 0xffffff;
  let mixed = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    mixed |= clamp(Math.round(lerp((from >>> shift) & 255, (to >>> shift) & 255, share)), 0, 255) << shift;
  }
  return mixed >>> 0;
}
