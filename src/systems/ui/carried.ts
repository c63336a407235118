import type { Entity, EntityRef } from '../../ecs/entity';
import { data } from '../../ecs/fields';
import { resource } from '../../ecs/resource';
import { Draggable, DropZone, Pointable } from '../pointing/components';
import { nearest } from '../core/transform/ancestors';
import type { World } from '../core/world';
import { Menu } from './boxes';
import { boxesIn } from './children';
import { userOf } from './users';
import { ItemSlot } from './widgets';

/** A drag that is made with keys or a gamepad. */
export interface Carry {
  readonly item: EntityRef;
  /** What had the focus when it was picked up: the item itself, or its slot. */
  readonly origin: EntityRef;
  /** The item's z before it was lifted. */
  readonly z: number;
}

export const Carries = resource('tandem:UiCarries', { byUser: data(new Map<number, Carry>()) });

/** What is being carried in the menu that holds a box. */
export function carryAround(world: World, box: Entity): Carry | undefined {
  const { byUser } = world.resource(Carries);
  const menu = byUser.size ? nearest(world, box, Menu) : null;
  const carry = menu ? byUser.get(userOf(world, menu)) : undefined;
  return carry && nearest(world, world.deref(carry.item), Menu) === menu ? carry : undefined;
}

export const isZone = (world: World, box: Entity): boolean =>
  world.has(box, DropZone) && world.columns(Pointable).enabled[box] === 1;

export const isItem = (world: World, box: Entity): boolean =>
  world.has(box, Draggable) && !world.has(box, Menu) && world.columns(Pointable).enabled[box] === 1;

/** What accepting a box would pick up. */
export function itemAt(world: World, box: Entity): Entity | undefined {
  return [box, ...(world.has(box, ItemSlot) ? boxesIn(world, box) : [])].find((other) =>
    isItem(world, other),
  );
}
