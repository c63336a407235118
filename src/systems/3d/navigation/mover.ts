import type { Entity } from '../../../ecs/entity';
import type { Vec3 } from '../../../math/rotation';
import type { Level } from './level';
import type { Spot } from './surface';

/** An agent during one tick. Nothing in it outlasts that. */
export class Mover {
  readonly position: Vec3 = [0, 0, 0];
  level: Level | undefined;
  /** Where it is on the level's surface, if it is on it. */
  spot: Spot | undefined;
  entity = 0 as Entity;
  radius = 0.5;
  height = 0.5;
  /** Whether the plugin decides its velocity in this tick. Others are only steered round. */
  isSteered = false;
  isChasing = false;
  speed = 0.5;
  /** The rest of its way, or 0 if it stands. */
  remaining = 0.5;
  /** Its velocity in the last tick. */
  lastX = 0.5;
  lastZ = 0.5;
  /** The velocity that it wants, and then the one that it gets. */
  x = 0.5;
  z = 0.5;
  /** What it turns to while it stands. */
  facing: Vec3 | undefined;
}
