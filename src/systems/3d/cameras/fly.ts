import { borrowColumns } from '../../../ecs/borrow';
import { component } from '../../../ecs/component';
import { f32 } from '../../../ecs/fields';
import { hypot } from '../../../math/scalar';
import { cos, sin } from '../../../math/trigonometry';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { CONTROLLER } from './controller';
import { takesInput } from './gestures';
import { steer, steeringFields } from './steering';

/** Flies where it looks, through everything, and also while the game's time stands still. */
export const FlyCamera = component(
  'tandem:FlyCamera',
  {
    /** Units a second. */
    speed: f32(5),
    /** Multiplies the speed while `sprint` is held. */
    sprint: f32(3),
    ...steeringFields,
  },
  CONTROLLER,
);

export function flyCameras(world: World): void {
  const { speed, sprint, sensitivity, turnSpeed, enabled } = world.columns(FlyCamera);
  const { x, y, z } = borrowColumns(world, Transform);
  for (const e of world.query(FlyCamera)) {
    if (!takesInput(world, e, enabled)) continue;
    const { right, forward, yaw, pitch } = steer(world, e, sensitivity[e], turnSpeed[e]);
    const level = forward * cos(pitch);
    const up = forward * sin(pitch) + world.input.axis('moveUp');
    const pace = speed[e] * (world.input.isDown('sprint') ? sprint[e] : 1);
    const step = pace / world.tickRate / Math.max(1, hypot(right, level, up));
    x[e] += (right * cos(yaw) - level * sin(yaw)) * step;
    y[e] += up * step;
    z[e] -= (right * sin(yaw) + level * cos(yaw)) * step;
  }
}
