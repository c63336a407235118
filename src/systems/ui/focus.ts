import type { Entity } from '../../ecs/entity';
import { compareDrawOrder, placingIn } from '../core/extraction/sort-keys';
import { isShown, isWithin, nearest } from '../core/transform/ancestors';
import { worldPose } from '../core/transform/world-pose';
import type { World } from '../core/world';
import { Menu, Row, Scroll } from './boxes';
import { boxesIn } from './children';
import { thumbOf } from './painter';
import { EVERYONE, userOf } from './users';
import { isEnabled } from './widgets';

export type Axis = 'x' | 'y';
/** 1 is right or down, as children are ordered. */
export type Step = -1 | 1;

/** The topmost menu that is shown: of those for everyone, or else of one local player's own. */
export function activeMenu(world: World, player = EVERYONE): Entity | null {
  let top: Entity | null = null;
  for (const menu of world.query(Menu)) {
    if (userOf(world, menu) !== player) continue;
    if (isShown(world, menu) && (!top || compareDrawOrder(placingIn(world), menu, top) > 0)) top = menu;
  }
  return top;
}

export const axisOf = (world: World, box: Entity): Axis => (world.has(box, Row) ? 'x' : 'y');

/** What can take the focus in a box, in order. A list without controls takes it itself, so that keys scroll it. */
function stopsIn(world: World, box: Entity): Entity[] {
  if (isEnabled(world, box)) return [box];
  const stops = boxesIn(world, box).flatMap((child) => stopsIn(world, child));
  return !stops.length && world.has(box, Scroll) && thumbOf(world, box).length ? [box] : stops;
}

/** The menu's focus, moved to its first stop if it is on nothing that can have it. */
export function settleFocus(world: World, menu: Entity): Entity | null {
  let { focus } = world.get(menu, Menu);
  if (focus && isWithin(world, focus, menu) && isShown(world, focus) && stopsIn(world, focus)[0] === focus)
    return focus;
  focus = stopsIn(world, menu)[0] ?? null;
  world.set(menu, Menu, { focus });
  return focus;
}

export function giveFocus(world: World, entity: Entity): void {
  const menu = nearest(world, entity, Menu);
  if (menu) world.set(menu, Menu, { focus: entity });
}

/**
 * The next stop in a direction, wrapping round at the ends. It follows rows and columns rather than places, since
 * what is scrolled out of sight lies on top of other things.
 */
export function neighbour(world: World, menu: Entity, from: Entity, axis: Axis, step: Step): Entity {
  let outermost: Entity | undefined;
  for (let branch = from; branch !== menu; branch = world.parent(branch)!) {
    const parent = world.parent(branch)!;
    if (axisOf(world, parent) !== axis) continue;
    const siblings = branchesOf(world, parent);
    const next = siblings[siblings.indexOf(branch) + step];
    if (next) return enter(world, next, from, axis, step);
    if (siblings.length > 1) outermost = parent;
  }
  return outermost ? enter(world, outermost, from, axis, step) : from;
}

function branchesOf(world: World, box: Entity): Entity[] {
  return boxesIn(world, box).filter((child) => stopsIn(world, child).length);
}

function enter(world: World, box: Entity, from: Entity, axis: Axis, step: Step): Entity {
  const branches = isEnabled(world, box) ? [] : branchesOf(world, box);
  if (!branches.length) return box;
  if (axisOf(world, box) === axis) return enter(world, branches.at(step > 0 ? 0 : -1)!, from, axis, step);
  const across = axisOf(world, box);
  const distance = (branch: Entity): number =>
    Math.round(Math.abs(worldPose(world, branch)[across] - worldPose(world, from)[across]));
  return enter(world, branches.toSorted((a, b) => distance(a) - distance(b))[0], from, axis, step);
}
