import { vec3 } from 'gl-matrix';
import type { Entity } from '../../../ecs/entity';
import { checkOptions, describe, usageError } from '../../../errors';
import type { LookDrag, LookRules } from '../../../frame/features/look';
import { type Vec3, Y_AXIS } from '../../../math/rotation';
import { Camera } from '../../core/camera/camera';
import type { World } from '../../core/world';

/** How a game's own code turns a camera by `input.motion`. */
export interface LookOptions {
  /** Radians to the right for each CSS pixel to the right. */
  readonly sensitivity: number;
  /** Radians down for each CSS pixel down; `sensitivity` by default. Negative inverts it, and 0 keeps it level. */
  readonly verticalSensitivity?: number;
  /** Radians above the horizon; straight down and straight up by default. */
  readonly minPitch?: number;
  readonly maxPitch?: number;
  /** The world's direction about which it turns; y by default. */
  readonly up?: Readonly<Vec3>;
}

export interface LookNote {
  readonly tick: number;
  readonly rules: LookRules;
  readonly drags: readonly LookDrag[];
  /** The CSS pixels that have turned the camera since the picture before. */
  readonly x: number;
  readonly y: number;
  drawn: boolean;
}

/** For `world.local`, by camera. Only pictures read it, so it is no part of the state. */
export function lookNotes(): Map<Entity, LookNote> {
  return new Map();
}

/**
 * Lets the page turn a perspective camera's view as soon as the mouse moves, ahead of the tick that will. Call it
 * in each tick in which your code turns that camera by `input.motion`. It changes nothing in the world.
 */
export function lookAhead(world: World, camera: Entity, options: LookOptions): void {
  checkOptions('lookAhead', options, ['sensitivity', 'verticalSensitivity', 'minPitch', 'maxPitch', 'up']);
  if (!world.has(camera, Camera))
    throw usageError(`lookAhead() got ${describe(camera)}. Give an entity that has a Camera.`);
  const { sensitivity, verticalSensitivity = sensitivity, up = Y_AXIS } = options;
  const { minPitch = -Math.PI / 2, maxPitch = Math.PI / 2 } = options;
  const hasLimits = -Math.PI / 2 <= minPitch && minPitch <= maxPitch && maxPitch <= Math.PI / 2;
  if (!(Number.isFinite(sensitivity + verticalSensitivity) && hasLimits && vec3.length(up) > 0)) {
    throw usageError(
      `lookAhead() got ${Object.entries(options).join('; ')}. Give a finite sensitivity, pitches in order ` +
        'within ±π/2, and an `up` that has a length.',
    );
  }
  const rules = { sensitivity, verticalSensitivity, minPitch, maxPitch };
  const { x, y } = world.input.motion;
  noteLook(world, camera, { ...rules, up: vec3.normalize([0, 0, 0], up) as Vec3 }, x, y, []);
}

/** Notes that this tick turns a camera by so many CSS pixels, and that later ones will by the same rules. */
export function noteLook(
  world: World,
  camera: Entity,
  rules: LookRules,
  x: number,
  y: number,
  drags: readonly LookDrag[],
): void {
  const notes = world.local(lookNotes);
  const { tick } = world;
  const last = notes.get(camera);
  if (last && !last.drawn && last.tick === tick - 1) [x, y] = [x + last.x, y + last.y];
  notes.set(camera, { tick, rules, drags, x, y, drawn: false });
}
