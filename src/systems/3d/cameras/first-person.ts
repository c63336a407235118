import { borrowColumns } from '../../../ecs/borrow';
import { component } from '../../../ecs/component';
import { bool, entity, f32 } from '../../../ecs/fields';
import { usageError } from '../../../errors';
import { Y_AXIS, fromAxisAngle } from '../../../math/rotation';
import { clamp, damp } from '../../../math/scalar';
import { cos, sin } from '../../../math/trigonometry';
import { Walker } from '../queries/walker';
import { setWorldPosition, setWorldRotation, worldPosition } from '../space/aiming';
import { Transform } from '../../core/transform/transform';
import type { World } from '../../core/world';
import { CONTROLLER } from './controller';
import { takesInput } from './gestures';
import { steer, steeringFields } from './steering';

/** Looks out of a `Walker`'s eyes and steers it. */
export const FirstPersonCamera = component(
  'tandem:FirstPersonCamera',
  {
    /** The entity with the `Walker`. Without one, the camera glides at its own height, through everything. */
    body: entity(),
    /** Above the body's feet. */
    eyeHeight: f32(1.65),
    /** Units a second. */
    speed: f32(4),
    /** Multiplies the speed while `sprint` is held. */
    sprint: f32(1.8),
    ...steeringFields,
    /** For reading: how far the eyes trail the body's height, which smooths stairs. */
    lag: f32(),
    /** For reading: whether it steered its body in the last tick. */
    steering: bool(),
  },
  CONTROLLER,
);

/** The eyes catch up with a step in about a fifth of a second. */
const CATCH_UP_RATE = 14;

export function steerFirstPersons(world: World): void {
  const { body, speed, sprint, sensitivity, turnSpeed, enabled, steering } = world.columns(FirstPersonCamera);
  for (const e of world.query(FirstPersonCamera)) {
    const hasBody = world.isAlive(body[e]);
    if (world.parent(e) || (hasBody && !world.has(body[e], Walker))) {
      throw usageError(
        `The FirstPersonCamera of entity ${e} has ${world.parent(e) ? 'a parent' : 'a body without a Walker'}. ` +
          'Spawn it on its own, as FirstPersonCamera({ body: world.spawn(Walker()) }).',
      );
    }
    const wasSteering = steering[e];
    steering[e] = Number(takesInput(world, e, enabled));
    if (!steering[e]) {
      // Only once, so that the game can then steer the body itself.
      if (wasSteering && hasBody) world.set(body[e], Walker, { vx: 0, vz: 0 });
      continue;
    }
    const { right, forward, yaw, tapped } = steer(world, e, sensitivity[e], turnSpeed[e]);
    const pace = speed[e] * (world.input.isDown('sprint') ? sprint[e] : 1);
    const vx = (right * cos(yaw) - forward * sin(yaw)) * pace;
    const vz = -(right * sin(yaw) + forward * cos(yaw)) * pace;
    if (hasBody) {
      world.set(body[e], Walker, { vx, vz });
      if (tapped || world.input.justPressed('jump')) world.columns(Walker).jump[body[e]] = 1;
      setWorldRotation(world, body[e], fromAxisAngle([0, 0, 0, 1], Y_AXIS, yaw));
    } else {
      borrowColumns(world, Transform).x[e] += vx * world.dt;
      borrowColumns(world, Transform).z[e] += vz * world.dt;
    }
  }
}

export function placeEyes(world: World): void {
  const { body, eyeHeight, lag } = world.columns(FirstPersonCamera);
  for (const e of world.query(FirstPersonCamera)) {
    if (!world.isAlive(body[e])) continue;
    const { climbed, stepHeight } = world.columns(Walker);
    const limit = stepHeight[body[e]];
    lag[e] = clamp(damp(lag[e] + climbed[body[e]], 0, CATCH_UP_RATE, world.dt), -limit, limit);
    const eyes = worldPosition(world, body[e]);
    eyes[1] += eyeHeight[e] - lag[e];
    setWorldPosition(world, e, eyes);
    world.skipGlideWith(e, body[e]);
  }
}
