import type { Entity, EntityRef } from '../../ecs/entity';
import { data } from '../../ecs/fields';
import { resource } from '../../ecs/resource';
import type { PointerKind } from '../../frame/input';
import type { Point } from '../../math/point';
import { hypot } from '../../math/scalar';
import { Transform, createPose } from '../core/transform/transform';
import { worldPose } from '../core/transform/world-pose';
import type { World } from '../core/world';
import {
  Clicked,
  DragStarted,
  Draggable,
  DropZone,
  Dropped,
  Pointable,
  type Pointed,
  PointerPressed,
} from './components';
import { isShown, layerOf, nearest } from '../core/transform/ancestors';
import { onCanvas } from './place';
import { middleOf } from './shapes';
import { type Hit, topmost } from './topmost';
import { type Ray, meet, meetEntity, viewsOf } from './view';

/** CSS pixels that a press may wander and still be a click. Fingers are less steady. */
const SLACK: Record<PointerKind, number> = { mouse: 4, pen: 8, touch: 8 };

/** The left button, or a contact, that came down on a `Pointable`. Places are on the canvas. */
export interface Press {
  readonly pointer: number;
  readonly kind: PointerKind;
  readonly target: EntityRef;
  readonly view: number;
  readonly start: Point;
  readonly startTick: number;
  at: Point;
  /** Whether it has ever been too far from its start for a click. */
  wandered: boolean;
  /** Something else, such as scrolling, has taken it over. */
  stolen: boolean;
  /** It stays listed for the tick in which it ends. */
  ended: boolean;
  /** Where the pointer took hold, in the units of the target's parent, and the target's place then. */
  readonly grip: Point;
  readonly home: Point & { z: number };
  dragging: boolean;
}

export const Pointing = resource('tandem:Pointing', { presses: data<Press[]>([]), cursor: '' });

function rayOf(world: World, view: number, entity: Entity, place: Point): Ray {
  const views = viewsOf(world);
  return (views[view] ?? views[0]).ray(place, layerOf(world, entity));
}

/** A place on the canvas in an entity's own units, as a press's camera sees it. */
export function seenFrom(world: World, entity: Entity, press: Pick<Press, 'view'>, place: Point): Point {
  return meetEntity(world, entity, rayOf(world, press.view, entity, place), { x: 0, y: 0 });
}

function onLayer(world: World, entity: Entity, view: number, place: Point): Point {
  return meet(rayOf(world, view, entity, place), worldPose(world, entity, createPose()).z, { x: 0, y: 0 });
}

/** In the units of an entity's `Transform`, on the plane in which it lies. */
function inParent(world: World, entity: Entity, view: number, place: Point): Point {
  const parent = nearest(world, world.parent(entity), Transform);
  const ray = rayOf(world, view, entity, place);
  if (!parent) return onLayer(world, entity, view, place);
  const above = worldPose(world, entity).z - worldPose(world, parent).z;
  for (const end of ray) end[2] -= above;
  return meetEntity(world, parent, ray, { x: 0, y: 0 });
}

function pointed(world: World, entity: Entity, { pointer, view, at }: Press): Pointed {
  return { entity, pointer, ...onLayer(world, entity, view, at) };
}

export function beginPress(
  world: World,
  pointer: number,
  kind: PointerKind,
  at: Point,
  { entity, view }: Hit,
): void {
  const { presses } = world.resource(Pointing);
  const target = world.ref(entity);
  // A second finger cannot take what the first is carrying.
  if (world.has(entity, Draggable) && presses.some((other) => other.target === target && !other.ended))
    return;
  const { x, y, z } = world.get(entity, Transform);
  const flags = { wandered: false, stolen: false, ended: false, dragging: false };
  const hold = { grip: inParent(world, entity, view, at), home: { x, y, z } };
  const press = {
    pointer,
    kind,
    target,
    view,
    start: { ...at },
    startTick: world.tick,
    at,
    ...flags,
    ...hold,
  };
  presses.push(press);
  world.emit(PointerPressed, pointed(world, entity, press));
}

export function movePress(world: World, press: Press, at: Point): void {
  const entity = world.deref(press.target);
  if (!entity || !world.has(entity, Pointable)) return void (press.ended = true);
  if (!world.columns(Pointable).enabled[entity] || !isShown(world, entity))
    return endPress(world, press, true);
  press.at = at;
  press.wandered ||= hypot(at.x - press.start.x, at.y - press.start.y) > SLACK[press.kind];
  if (!world.has(entity, Draggable)) return press.dragging ? endPress(world, press, true) : undefined;
  if (!press.wandered || press.stolen) return;

  const { follows, lift } = world.get(entity, Draggable);
  const { home, grip } = press;
  if (!press.dragging) {
    press.dragging = true;
    if (follows !== 'none') world.set(entity, Transform, { z: home.z + lift });
    world.emit(DragStarted, pointed(world, entity, press));
  }
  const now = inParent(world, entity, press.view, at);
  if (follows === 'none' || !Number.isFinite(now.x + now.y)) return;
  if (follows !== 'y') world.set(entity, Transform, { x: home.x + now.x - grip.x });
  if (follows !== 'x') world.set(entity, Transform, { y: home.y + now.y - grip.y });
}

/** The zone under the pointer, or else under the middle of what it carries, which may be held by a corner. */
export function zoneUnder(world: World, press: Press): Entity | null {
  const carried = world.deref(press.target);
  const zoneAt = (place: Point): Entity | null =>
    topmost(world, place, { with: DropZone, except: carried })?.entity ?? null;
  const zone = zoneAt(press.at);
  if (zone || !carried || !world.has(carried, Draggable)) return zone;
  if (world.get(carried, Draggable).follows === 'none') return null;
  const views = viewsOf(world);
  return zoneAt(onCanvas(world, views[press.view] ?? views[0], carried, middleOf(world, carried)));
}

export function endPress(world: World, press: Press, cancelled: boolean): void {
  const entity = world.deref(press.target);
  if (press.ended) return;
  press.ended = true;
  if (!entity) return;
  if (press.dragging) {
    const zone = cancelled ? null : zoneUnder(world, press);
    world.emit(Dropped, { ...pointed(world, entity, press), zone, cancelled });
    const draggable = world.has(entity, Draggable) ? world.get(entity, Draggable) : undefined;
    if (draggable?.follows === 'none') return;
    const returns = cancelled || (!zone && draggable?.returns);
    world.set(entity, Transform, returns ? press.home : { z: press.home.z });
  } else if (!cancelled && !press.stolen && topmost(world, press.at)?.entity === entity) {
    world.emit(Clicked, pointed(world, entity, press));
  }
}
