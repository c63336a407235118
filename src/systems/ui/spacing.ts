import type { Entity } from '../../ecs/entity';
import type { World } from '../core/world';
import { Panel } from './boxes';
import { Button, ItemSlot } from './widgets';

/** The room beside a scrolling stack for its bar. */
export const GUTTER = 14;
/** Round the boxes in a button or a slot. */
const CONTROL_PADDING = 6;

/** Whether it is a control that may have boxes in it. */
export const isHolder = (world: World, e: Entity): boolean => world.has(e, Button) || world.has(e, ItemSlot);

export function paddingOf(world: World, e: Entity): number {
  return world.has(e, Panel) ? world.columns(Panel).padding[e] : isHolder(world, e) ? CONTROL_PADDING : 0;
}
