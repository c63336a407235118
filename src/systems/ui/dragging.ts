// Where boxes are while they are dragged.
import { type Tag, tag } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import type { Point } from '../../math/point';
import { Draggable, Dragged, Dropped } from '../pointing/components';
import { Pointing } from '../pointing/presses';
import { meetEntity } from '../pointing/view';
import { nearest } from '../core/transform/ancestors';
import { Floating } from '../core/transform/appearance';
import { Transform } from '../core/transform/transform';
import { worldPose } from '../core/transform/world-pose';
import type { World } from '../core/world';
import { Anchor, Box, Menu } from './boxes';
import { Carries } from './carried';

/** How far right of and above the focus a carried box hangs, so that what is there can still be seen. */
const CARRY_SHIFT = 14;

/** Marks what is `Floating` only because it is dragged. */
const Lifted: Tag = tag('tandem:UiLifted');

const isInBox = (world: World, e: Entity): boolean => world.table(Box).has(world.hierarchy.parent[e]);

/** Takes dragged boxes out of their lists' clipping, and over all other UI. */
export function liftDragged(world: World): void {
  for (const e of world.query(Lifted)) if (!world.has(e, Dragged)) world.remove(e, Lifted, Floating);
  for (const e of world.query(Box, Dragged)) {
    const follows = world.has(e, Draggable) && world.get(e, Draggable).follows !== 'none';
    if (follows && isInBox(world, e) && !world.has(e, Floating)) world.add(e, Lifted, Floating);
  }
}

/** Runs a layout, in which a dragged box keeps its room, and then puts that box where it is being held. */
export function holdingDragged(world: World, layOut: () => void): void {
  const { x, y } = world.columns(Transform);
  const held = world.query(Box, Draggable, Dragged).map((e) => ({ e, x: x[e], y: y[e] }));
  layOut();
  const carried = [...world.resource(Carries).byUser.values()].map(({ item }) => world.deref(item));
  for (const { e, ...place } of held) {
    const { follows } = world.get(e, Draggable);
    const to = carried.includes(e) ? overFocus(world, e) : place;
    if (!to || follows === 'none') continue;
    if (follows !== 'y') x[e] = to.x;
    if (follows !== 'x') y[e] = to.y;
  }
}

function overFocus(world: World, item: Entity): Point | undefined {
  const menu = nearest(world, item, Menu);
  const focus = menu && world.get(menu, Menu).focus;
  if (!focus || !isInBox(world, item)) return undefined;
  const { x, y } = worldPose(world, focus);
  const at = meetEntity(
    world,
    world.parent(item)!,
    [
      [x, y, 1],
      [x, y, -1],
    ],
    { x: 0, y: 0 },
  );
  return Number.isFinite(at.x + at.y) ? { x: at.x + CARRY_SHIFT, y: at.y + CARRY_SHIFT } : undefined;
}

/** An anchored box without a parent box, such as a window, stays where it is dropped. */
export function moveAnchors(world: World): void {
  for (const { entity: e, pointer } of world.events(Dropped)) {
    if (!world.has(e, Anchor) || isInBox(world, e)) continue;
    const press = world
      .resource(Pointing)
      .presses.find((other) => other.pointer === pointer && other.dragging);
    const { x, y, scaleX } = world.get(e, Transform);
    const unit = scaleX / world.get(e, Box).scale;
    if (!press || !unit) continue;
    const anchor = world.columns(Anchor);
    anchor.x[e] += (x - press.home.x) / unit;
    anchor.y[e] += (y - press.home.y) / unit;
  }
}
