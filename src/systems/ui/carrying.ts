// Drag and drop by keys and gamepad. It emits the same events as a pointer's.
import type { Entity } from '../../ecs/entity';
import {
  DragStarted,
  Draggable,
  Dragged,
  Dropped,
  Pointable,
  type Pointed,
  PointerPressed,
} from '../pointing/components';
import { isShown, isWithin } from '../core/transform/ancestors';
import { Transform } from '../core/transform/transform';
import { worldPose } from '../core/transform/world-pose';
import type { World } from '../core/world';
import { Carries, isZone } from './carried';
import { activeMenu, giveFocus } from './focus';
import { reveal } from './scrolling';
import { inputOf } from './users';
import { isEnabled } from './widgets';

/** In place of a pointer's id. */
const NO_POINTER = -1;

function pointed(world: World, entity: Entity, at: Entity): Pointed {
  const { x, y } = worldPose(world, at);
  return { entity, pointer: NO_POINTER, x, y };
}

export function pickUp(world: World, user: number, origin: Entity, item: Entity): void {
  // A pointer has it already.
  if (world.has(item, Dragged)) return;
  const { z } = world.get(item, Transform);
  world.resource(Carries).byUser.set(user, { item: world.ref(item), origin: world.ref(origin), z });
  world.set(item, Transform, { z: z + world.get(item, Draggable).lift });
  // So that no pointer takes hold of it in mid-air.
  world.set(item, Pointable, { enabled: false });
  world.add(item, Dragged);
  world.emit(DragStarted, pointed(world, item, origin));
}

/** Drops what a user carries on a box, or without one puts it back. Returns whether that is where it came from. */
export function putDown(world: World, user: number, on: Entity | null): boolean {
  const { byUser } = world.resource(Carries);
  const carry = byUser.get(user)!;
  byUser.delete(user);
  const [item, origin] = [world.deref(carry.item), world.deref(carry.origin)];
  if (!item) return false;
  world.set(item, Transform, { z: carry.z });
  world.add(item, Pointable({ enabled: true }));
  world.remove(item, Dragged);
  const zone = on && on !== item && isZone(world, on) ? on : null;
  world.emit(Dropped, { ...pointed(world, item, on ?? item), zone, cancelled: !on });
  const focus = !on ? (origin ?? item) : isEnabled(world, on) ? on : item;
  giveFocus(world, focus);
  if (!on) reveal(world, focus);
  return !!on && on === origin;
}

/** Ends the carries that cannot go on. */
export function followCarries(world: World): void {
  for (const [user, carry] of world.resource(Carries).byUser) {
    const item = world.deref(carry.item);
    const input = inputOf(world, user);
    const menu = activeMenu(world, user);
    const isInReach =
      item && menu && isWithin(world, item, menu) && isShown(world, item) && world.has(item, Draggable);
    const isClickedAway = input?.hasPointer && world.events(PointerPressed).length > 0;
    // Pointing has just taken the tag from all that no pointer holds.
    if (input && isInReach && !isClickedAway) world.add(item, Dragged);
    else putDown(world, user, null);
  }
}
