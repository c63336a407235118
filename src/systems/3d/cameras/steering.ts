import type { Entity } from '../../../ecs/entity';
import { bool, f32 } from '../../../ecs/fields';
import type { LookDrag } from '../../../frame/features/look';
import { type Vec3, X_AXIS, Y_AXIS, Z_AXIS, fromYawPitchRoll } from '../../../math/rotation';
import { clamp, hypot } from '../../../math/scalar';
import { atan2 } from '../../../math/trigonometry';
import * as vec3 from '../../../math/vec3';
import { noteLook } from '../look/look-ahead';
import { setRotation } from '../space/aiming';
import { localRotation, worldPlacement } from '../space/placement';
import type { World } from '../../core/world';
import { MAX_PITCH } from './controller';
import { acrossArea, dragsOn } from './gestures';

/** The fields of every camera that the player looks out of. */
export const steeringFields = {
  /** Radians for each CSS pixel of the mouse. */
  sensitivity: f32(0.0025),
  /** Radians a second, by stick or keys. */
  turnSpeed: f32(2.5),
  /** Whether a click locks the pointer. Without the lock, dragging looks around. */
  locksPointer: bool(true),
  enabled: bool(true),
};

/** What the player asks of a camera that they look out of. */
export interface Steering {
  /** Together no longer than 1. */
  right: number;
  forward: number;
  /** Where the camera now looks. */
  yaw: number;
  pitch: number;
  /** A finger touched the looking side briefly. */
  tapped: boolean;
}

/** CSS pixels that a thumb travels for full speed. */
const STICK_REACH = 60;
/** A finger has far less room than a mouse. */
const TOUCH_GAIN = 2;
const TAP_SECONDS = 0.25;
const TAP_PIXELS = 10;

/**
 * Turns a camera by the mouse, fingers and look actions, and reads where the player wants to go. The
 * angles come from its `Orientation`, so a game can aim it with `lookAt` at any time.
 */
export function steer(world: World, camera: Entity, sensitivity: number, turnSpeed: number): Steering {
  const { input, tickRate } = world;
  let right = input.axis('moveRight');
  let forward = input.axis('moveForward');
  let { x, y } = input.motion;
  let tapped = false;
  const looking: LookDrag[] = [];
  for (const drag of input.pointerLocked ? [] : dragsOn(world, camera)) {
    const isFinger = drag.kind === 'touch';
    if (isFinger && acrossArea(world, camera, drag.startX, drag.startY) < 0.5) {
      if (drag.ended) continue;
      right += (drag.x - drag.startX) / STICK_REACH;
      forward -= (drag.y - drag.startY) / STICK_REACH;
      continue;
    }
    const gain = isFinger ? TOUCH_GAIN : 1;
    x += drag.deltaX * gain;
    y += drag.deltaY * gain;
    if (!drag.ended) looking.push({ id: drag.id, x: drag.x, y: drag.y, gain });
    const isBrief = world.tick - drag.startTick <= TAP_SECONDS * tickRate;
    const isStill = hypot(drag.x - drag.startX, drag.y - drag.startY) <= TAP_PIXELS;
    tapped ||= isFinger && drag.ended && isBrief && isStill;
  }
  const parent = world.parent(camera);
  const upright: Vec3 = parent ? vec3.rotate(Y_AXIS, worldPlacement(world, parent).rotation) : [...Y_AXIS];
  const rules = { sensitivity, verticalSensitivity: sensitivity, minPitch: -MAX_PITCH, maxPitch: MAX_PITCH };
  noteLook(world, camera, { ...rules, up: upright }, x, y, looking);

  // The mouse gives a distance and a stick a rate, so only the stick depends on the tick's length.
  const left = -x * sensitivity - (input.axis('lookRight') * turnSpeed) / tickRate;
  const up = -y * sensitivity + (input.axis('lookUp') * turnSpeed) / tickRate;
  const rotation = localRotation(world, camera, [0, 0, 0, 1]);
  const [side, back] = [vec3.rotate(X_AXIS, rotation), vec3.rotate(Z_AXIS, rotation)];
  const yaw = atan2(-side[2], side[0]) + left;
  const pitch = clamp(atan2(-back[1], hypot(back[0], back[2])) + up, -MAX_PITCH, MAX_PITCH);
  if (left || up) setRotation(world, camera, fromYawPitchRoll([0, 0, 0, 1], yaw, pitch, 0));

  const excess = Math.max(1, hypot(right, forward));
  return { right: right / excess, forward: forward / excess, yaw, pitch, tapped };
}
