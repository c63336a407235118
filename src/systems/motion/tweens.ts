import type { AnyComponent } from '../../ecs/component';
import type { Table } from '../../ecs/table';
import { usageError } from '../../errors';
import { clamp, lerp } from '../../math/scalar';
import type { World } from '../world';
import { ease } from './easing';
import type { Action, Subject } from './steps';
import type { Cue } from './timeline';

export type TweenAction = Extract<Action, { do: 'tween' }>;

/** A tween that has begun. */
export interface Tween {
  /** Its cue's index. */
  readonly cue: number;
  readonly id: number;
  readonly ends: { readonly claim: string; readonly from: number; readonly to: number }[];
}

/** For each field that is being tweened, the id of the tween that began last. Only that one writes. */
export type Claims = Map<string, number>;

const tables = (): Record<Subject['kind'], Map<string, Table>> => ({
  component: new Map(),
  resource: new Map(),
});

export function tableOf(world: World, { kind, name }: Subject): Table {
  const { storage } = world;
  const known = world.local(tables)[kind];
  let table = known.get(name);
  if (table) return table;
  const definition = storage.resolve(kind, name);
  if (!definition)
    throw usageError(`A sequence uses the ${kind} "${name}", which this game does not declare.`);
  table = storage.table(definition);
  known.set(name, table);
  return table;
}

/** The row that a cue writes, or -1 if its entity is gone. An entity that lacks the component is given it. */
export function rowFor(world: World, { target }: Cue, table: Table): number {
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
    const claim = `${cue.target} ${subject.name} ${field}`;
    const from = given ?? (table.named[field][row] as number);
    claims.set(claim, id);
    return { claim, from, to: relative ? from + value : value };
  });
}

/** Writes a tween's values for a time since it began. That comes in an object, as a bare fraction would be allocated. */
export function applyTween(
  world: World,
  cue: Cue,
  { id, ends }: Tween,
  { elapsed }: { readonly elapsed: number },
  claims: Claims,
): void {
  const { subject, tracks, seconds, yoyo, ease: easing } = cue.action as TweenAction;
  const { definition, named } = tableOf(world, subject);
  const entity = world.deref(cue.target);
  if (cue.target !== null && !(entity && world.has(entity, definition as AnyComponent))) return;
  if (entity) world.storage.onEdit?.(entity, definition as AnyComponent);
  const way = seconds ? elapsed / seconds : Infinity;
  const share = ease(easing, yoyo && way > 1 ? 2 - way : way);
  for (let i = 0; i < ends.length; i++) {
    const { claim, from, to } = ends[i];
    if (claims.get(claim) !== id) continue;
    const { type } = definition.fields[tracks[i].field];
    const value = share === 1 ? to : type === 'color' ? mixColors(from, to, share) : lerp(from, to, share);
    named[tracks[i].field][entity ?? 0] = type === 'i32' ? Math.round(value) : value;
  }
}

export function releaseClaims({ id, ends }: Tween, claims: Claims): void {
  for (const { claim } of ends) if (claims.get(claim) === id) claims.delete(claim);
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
