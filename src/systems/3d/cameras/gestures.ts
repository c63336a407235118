import type { Entity } from '../../../ecs/entity';
import { bool, data } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';
import type { PointerKind } from '../../../frame/input';
import { Camera } from '../../core/camera/camera';
import type { World } from '../../core/world';

/** A pointer that is held down. Places are in CSS pixels from the canvas's top left. */
export interface Drag {
  readonly id: number;
  readonly kind: PointerKind;
  readonly buttons: number;
  readonly startX: number;
  readonly startY: number;
  readonly startTick: number;
  x: number;
  y: number;
  /** Since the last tick. */
  deltaX: number;
  deltaY: number;
  /** True in its last tick. */
  ended: boolean;
}

export const Gestures = resource('tandem:CameraGestures', { drags: data<Drag[]>([]), asksForLock: bool() });

export function trackDrags(world: World): void {
  const { drags } = world.resource(Gestures);
  const { pointers } = world.input;
  for (let i = drags.length - 1; i >= 0; i--) {
    if (drags[i].ended || !pointers.some(({ id }) => id === drags[i].id)) drags.splice(i, 1);
  }
  for (const { id, kind, buttons, canvasX: x, canvasY: y } of pointers) {
    const drag = drags.find((other) => other.id === id && !other.ended);
    if (drag) Object.assign(drag, { deltaX: x - drag.x, deltaY: y - drag.y, x, y, ended: !buttons });
    else if (buttons) {
      const start = { startX: x, startY: y, startTick: world.tick };
      drags.push({ id, kind, buttons, ...start, x, y, deltaX: 0, deltaY: 0, ended: false });
    }
  }
}

/** How far across a camera's area a place on the canvas is, from 0 to 1, or -1 if it is outside. */
export function acrossArea(world: World, camera: Entity, canvasX: number, canvasY: number): number {
  const area = world.columns(Camera).area[camera];
  const { width, height } = world.input.viewport;
  const across = (canvasX / width - area.x) / area.width;
  const up = (1 - canvasY / height - area.y) / area.height;
  return across >= 0 && across <= 1 && up >= 0 && up <= 1 ? across : -1;
}

/** The drags that began in a camera's area, oldest first. */
export function dragsOn(world: World, camera: Entity): Drag[] {
  const { drags } = world.resource(Gestures);
  return drags.filter(({ startX, startY }) => acrossArea(world, camera, startX, startY) >= 0);
}

/** Whether the player steers this camera: one that is switched off, or draws to a texture, takes no input. */
export function takesInput(world: World, camera: Entity, enabled: Uint8Array): boolean {
  const { active, target } = world.columns(Camera);
  return enabled[camera] === 1 && active[camera] === 1 && !target[camera];
}
