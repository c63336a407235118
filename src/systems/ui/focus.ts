import type { Entity } from '../../ecs/entity';
import { compareDrawOrder, placingIn } from '../core/extraction/sort-keys';
import { isShown, isWithin, nearest } from '../core/transform/ancestors';
import { worldPose } from '../core/transform/world-pose';
import type { World } from '../core/world';
import { Anchor, LayoutSize, Menu, Row, Scroll } from './boxes';
import { carryAround, isItem, isZone } from './carried';
import { boxesIn } from './children';
import { hasLines, linesOf } from './lines';
import { thumbOf } from './painter';
import { EVERYONE, userOf } from './users';
import { controlOf, isEnabled } from './widgets';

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

/** Whether a modal menu has been opened over an entity. */
export function isCovered(world: World, entity: Entity): boolean {
  const menu = activeMenu(world);
  if (!menu || !world.get(menu, Menu).modal || isWithin(world, entity, menu)) return false;
  return compareDrawOrder(placingIn(world), menu, entity) > 0;
}

/**
 * What can take the focus in a box, in order: controls and items, or while an item is carried the places to drop it. A
 * list without any takes the focus itself, so that keys scroll it.
 */
export function stopsIn(world: World, box: Entity): Entity[] {
  const carry = carryAround(world, box);
  if (carry && box === world.deref(carry.item))
    return world.get(nearest(world, box, Menu)!, Menu).focus === box ? [box] : [];
  const isPlace = !!carry && (isZone(world, box) || box === world.deref(carry.origin));
  if (controlOf(world, box)) return isEnabled(world, box) && (!carry || isPlace) ? [box] : [];
  const stops = boxesIn(world, box).flatMap((child) => stopsIn(world, child));
  if (stops.length) return stops;
  const isStop = carry
    ? isPlace
    : isItem(world, box) || (world.has(box, Scroll) && thumbOf(world, box).length);
  return isStop ? [box] : [];
}

/** The menu's focus, moved to its first stop if it is on nothing that can have it. */
export function ensureFocus(world: World, menu: Entity): Entity | null {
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
  const closest = (boxes: readonly Entity[], across: Axis): Entity => {
    const distance = (box: Entity): number =>
      Math.round(Math.abs(worldPose(world, box)[across] - worldPose(world, from)[across]));
    return boxes.toSorted((a, b) => distance(a) - distance(b))[0];
  };
  const end = step > 0 ? 0 : -1;
  const enter = (box: Entity): Entity => {
    const rows = stopsIn(world, box)[0] === box ? [] : rowsOf(world, box);
    if (!rows.length) return box;
    return enter(
      axis === 'y'
        ? closest(rows.at(end)!, 'x')
        : closest(
            rows.map((row) => row.at(end)!),
            'y',
          ),
    );
  };

  let outermost: Entity[][] | undefined;
  for (let branch = from; branch !== menu; branch = world.parent(branch)!) {
    const rows = rowsOf(world, world.parent(branch)!);
    const holdsBranch = (row: Entity[]): boolean => row.includes(branch);
    const run = axis === 'y' ? rows : (rows.find(holdsBranch) ?? []).map((box) => [box]);
    const next = run[run.findIndex(holdsBranch) + step];
    if (next) return enter(closest(next, 'x'));
    if (run.length > 1) outermost = run;
  }
  return outermost ? enter(closest(outermost.at(end)!, 'x')) : from;
}

/** The children that lead to a stop, in rows from the top. A column has one in each, and a row all in one. */
function rowsOf(world: World, box: Entity): Entity[][] {
  const children = boxesIn(world, box);
  let rows = axisOf(world, box) === 'x' ? [children] : children.map((child) => [child]);
  if (hasLines(world, box)) {
    const anchored = children.filter((child) => world.has(child, Anchor));
    rows = [...linesOf(world, box, world.columns(LayoutSize).width[box]), anchored];
  }
  return rows.map((row) => row.filter((child) => stopsIn(world, child).length)).filter((row) => row.length);
}
