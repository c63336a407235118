import type { Entity } from '../../ecs/entity';
import { data } from '../../ecs/fields';
import { resource } from '../../ecs/resource';
import { clamp, damp, lerp } from '../../math/scalar';
import { inputClaims } from '../core/input/claims';
import { Draggable } from '../pointing/components';
import { nearest } from '../core/transform/ancestors';
import { Pointing, type Press, seenFrom } from '../pointing/presses';
import { pointableAt, topmost } from '../pointing/topmost';
import { Transform } from '../core/transform/transform';
import type { World } from '../core/world';
import { LayoutSize, Row, Scroll } from './boxes';
import { type Axis, axisOf } from './focus';
import { thumbOf } from './painter';
import { GUTTER, paddingOf } from './spacing';
import { Theme } from './theme';

/** How quickly a flick dies down, and the speed at which it stops, in units a second. */
const FRICTION = 4;
const CRAWL = 10;
/** How near to a list's end a dragged item scrolls it, and how fast at the very end, in units a second. */
const EDGE_ZONE = 32;
const EDGE_SPEED = 500;

/** By pointer: how far along its list it was in the last tick. */
const Grips = resource('tandem:UiScrollGrips', { grips: data(new Map<number, number>()) });

function lengthOf(world: World, box: Entity, axis: Axis): number {
  return world.columns(LayoutSize)[axis === 'x' ? 'width' : 'height'][box];
}

/** Returns whether it moved. */
export function scrollBy(world: World, list: Entity, distance: number): boolean {
  const { offset } = world.columns(Scroll);
  const limit = Math.max(
    world.columns(LayoutSize).content[list] - lengthOf(world, list, axisOf(world, list)),
    0,
  );
  const before = offset[list];
  offset[list] = clamp(before + distance, 0, limit);
  return Math.abs(offset[list] - before) > 0.01;
}

/** The lists around an entity that have something to scroll, from the inside out. */
export function listsAround(world: World, entity: Entity | null): Entity[] {
  const list = nearest(world, entity, Scroll);
  if (!list) return [];
  return [...(thumbOf(world, list).length ? [list] : []), ...listsAround(world, world.parent(list))];
}

export function claimWheel(world: World): void {
  world.local(inputClaims).wheel = (x, y) => {
    const mouse = world.input.pointers.find(({ kind, present }) => kind === 'mouse' && present);
    const lists = listsAround(world, mouse && !world.input.pointerLocked ? pointableAt(world, mouse) : null);
    lists.some((list) => scrollBy(world, list, world.has(list, Row) ? x || y : y));
    return lists.length > 0;
  };
}

/** Scrolls whatever holds a box, until the box is in sight. */
export function reveal(world: World, box: Entity): void {
  const place = world.columns(Transform);
  const at = { x: 0, y: 0 };
  for (let inner = box, outer = world.parent(box); outer; inner = outer, outer = world.parent(outer)) {
    at.x += place.x[inner];
    at.y -= place.y[inner];
    if (!world.has(outer, Scroll)) continue;
    const axis = axisOf(world, outer);
    // A row to spare shows that there is more, and the heading above the first control.
    const spare = world.resource(Theme).controlHeight;
    const room = Math.max((lengthOf(world, outer, axis) - lengthOf(world, box, axis)) / 2 - spare, 0);
    const { offset, speed } = world.columns(Scroll);
    const before = offset[outer];
    scrollBy(world, outer, at[axis] - clamp(at[axis], -room, room));
    at[axis] -= offset[outer] - before;
    speed[outer] = 0;
  }
}

/** Lets presses drag lists and their bars, and lets flicks run out. `isTaken` tells presses that have another use. */
export function dragLists(world: World, isTaken: (press: Press) => boolean): void {
  const { grips } = world.resource(Grips);
  const { presses } = world.resource(Pointing);
  const { speed } = world.columns(Scroll);
  const held: Entity[] = [];
  for (const press of presses) {
    const target = world.deref(press.target);
    if (target && press.dragging && !press.ended) scrollAtEdge(world, target, press);
    if (!target || world.has(target, Draggable) || isTaken(press)) continue;
    const [list] = listsAround(world, target);
    if (list) held.push(list);
    if (list) drag(world, list, press, grips);
  }
  for (const pointer of grips.keys()) {
    if (!presses.some((press) => press.pointer === pointer && !press.ended)) grips.delete(pointer);
  }
  for (const list of world.query(Scroll)) {
    // The page scrolls with the wheel until a game asks for it.
    world.input.captureWheel();
    if (held.includes(list) || !speed[list]) continue;
    const moves = Math.abs(speed[list]) > CRAWL && scrollBy(world, list, speed[list] * world.unscaledDt);
    speed[list] = moves ? damp(speed[list], 0, FRICTION, world.unscaledDt) : 0;
  }
}

function drag(world: World, list: Entity, press: Press, grips: Map<number, number>): void {
  const { speed } = world.columns(Scroll);
  const isRow = world.has(list, Row);
  const [start, now] = [press.start, press.at].map((place) => {
    const { x, y } = seenFrom(world, list, press, place);
    return isRow ? { along: x, across: -y } : { along: -y, across: x };
  });
  if (!Number.isFinite(now.along + start.along)) return;
  const last = grips.get(press.pointer) ?? start.along;
  const isNew = press.startTick === world.tick;
  const thumb = thumbOf(world, list);
  if (start.across > lengthOf(world, list, isRow ? 'y' : 'x') / 2 - paddingOf(world, list) - GUTTER) {
    // A press beside the thumb brings the thumb there.
    const missed = isNew && Math.abs(start.along - thumb.position) > thumb.length / 2;
    scrollBy(world, list, (now.along - (missed ? thumb.position : last)) * thumb.gearing);
    speed[list] = 0;
  } else if (press.wandered) {
    press.stolen = true;
    scrollBy(world, list, last - now.along);
    speed[list] = isNew ? 0 : lerp(speed[list], (last - now.along) / world.unscaledDt, 0.4);
  } else return void (speed[list] = 0);
  grips.set(press.pointer, now.along);
}

/** Lets an item be dragged to a part of a list that is out of sight. */
function scrollAtEdge(world: World, item: Entity, press: Press): void {
  const list = topmost(world, press.at, { with: Scroll, except: item })?.entity;
  if (!list) return;
  const axis = axisOf(world, list);
  const { x, y } = seenFrom(world, list, press, press.at);
  const along = axis === 'x' ? x : -y;
  const half = lengthOf(world, list, axis) / 2;
  const zone = Math.min(EDGE_ZONE, half / 2);
  const depth = (Math.abs(along) - half + zone) / zone;
  if (depth > 0) scrollBy(world, list, Math.sign(along) * depth * EDGE_SPEED * world.unscaledDt);
}
