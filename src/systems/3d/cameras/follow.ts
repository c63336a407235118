import { vec3 } from 'gl-matrix';
import { component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { bool, entity, f32 } from '../../../ecs/fields';
import { exp } from '../../../math/exponential';
import { type Quat, type Vec3, Z_AXIS, fromYawPitchRoll } from '../../../math/rotation';
import { clamp, hypot, lerp, wrapAngle } from '../../../math/scalar';
import { atan2 } from '../../../math/trigonometry';
import { Capsule } from '../queries/capsule';
import { currentMeshes } from '../queries/mesh-index';
import { Passable, Walker } from '../queries/walker';
import { forward, setWorldPosition, setWorldRotation, worldPosition } from '../space/aiming';
import type { World } from '../../core/world';
import { CONTROLLER, MAX_PITCH } from './controller';

/** Trails an entity and looks at it. */
export const FollowCamera = component(
  'tandem:FollowCamera',
  {
    target: entity(),
    distance: f32(6),
    /** Of the point that it looks at, above the target's origin. */
    height: f32(1),
    /** Where it looks, as for `euler`; `yaw` counts from the target's heading if it turns with that. */
    yaw: f32(),
    pitch: f32(-0.3),
    turnsWithTarget: bool(true),
    /** The gap to where it should be shrinks by a factor of e every 1/`stiffness` seconds. */
    stiffness: f32(8),
    /** The room that it keeps from meshes, by coming closer to the target. At 0 it passes through them. */
    clearance: f32(0.2),
    /** Makes it jump to its place in this tick, as after a teleport, and is then cleared. */
    snap: bool(true),
    /** For reading: the point that it looks at, its yaw and its distance, as they are now. */
    focusX: f32(),
    focusY: f32(),
    focusZ: f32(),
    heading: f32(),
    reach: f32(),
  },
  CONTROLLER,
);

const rotation: Quat = [0, 0, 0, 1];
const [aim, focus, back] = [0, 0, 0].map((): Vec3 => [0, 0, 0]);
const createBall = (): Capsule => new Capsule();

export function followCameras(world: World): void {
  const follow = world.columns(FollowCamera);
  const { focusX, focusY, focusZ, heading, reach } = follow;
  for (const e of world.query(FollowCamera)) {
    const target = follow.target[e];
    if (!world.isAlive(target)) continue;
    const share =
      follow.snap[e] || follow.stiffness[e] === Infinity ? 1 : 1 - exp(-follow.stiffness[e] * world.dt);

    let yaw = follow.yaw[e];
    if (follow.turnsWithTarget[e]) {
      forward(world, target, back);
      // A target that points straight up or down has no heading.
      yaw = hypot(back[0], back[2]) > 1e-3 ? yaw + atan2(-back[0], -back[2]) : heading[e];
    }
    heading[e] = wrapAngle(heading[e] + wrapAngle(yaw - heading[e]) * share);
    fromYawPitchRoll(rotation, heading[e], clamp(follow.pitch[e], -MAX_PITCH, MAX_PITCH), 0);
    vec3.transformQuat(back, Z_AXIS, rotation);
    worldPosition(world, target, aim)[1] += follow.height[e];
    vec3.lerp(focus, vec3.set(focus, focusX[e], focusY[e], focusZ[e]), aim, share);

    // It comes closer at once, so that no wall ever hides the target, and backs off gently.
    const wanted = lerp(reach[e], follow.distance[e], share);
    reach[e] = follow.clearance[e] > 0 ? roomBehind(world, e, target, follow.clearance[e], wanted) : wanted;
    [focusX[e], focusY[e], focusZ[e]] = focus;
    setWorldPosition(world, e, vec3.scaleAndAdd(focus, focus, back, reach[e]) as Vec3);
    setWorldRotation(world, e, rotation);
    if (follow.snap[e]) world.teleport(e);
    follow.snap[e] = 0;
  }
}

/** Rolls a ball from `aim` to `focus`, which it holds on the target's side of any wall, and on along `back`. */
function roomBehind(world: World, camera: Entity, target: Entity, radius: number, wanted: number): number {
  const ball = world.local(createBall);
  ball.resize(radius, 0);
  vec3.copy(ball.feet, aim)[1] -= radius;
  const meshes = currentMeshes(world);
  const filter = { ignore: [camera, target, Walker, Passable] };
  const roll = (motion: Vec3): number => {
    ball.gather(world, meshes, filter, [0, 0, 0], motion);
    return 1 - Math.max(0, ball.sweep(motion));
  };
  roll(vec3.subtract(focus, focus, aim) as Vec3);
  vec3.copy(focus, ball.feet)[1] += radius;
  return wanted * roll(vec3.scale(aim, back, wanted) as Vec3);
}
