import { component } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { bool, entity, f32, f64 } from '../../ecs/fields';
import { fitLens } from '../../frame/camera';
import { exp, log } from '../../math/exponential';
import { clamp, damp } from '../../math/scalar';
import { cos, sin } from '../../math/trigonometry';
import { Camera } from '../core/camera/camera';
import { Transform, createPose } from '../core/transform/transform';
import { worldPose } from '../core/transform/world-pose';
import type { World } from '../core/world';

/** Makes a flat camera, which has no parent, follow an entity and stay within bounds. */
export const CameraRig = component(
  'tandem:CameraRig',
  {
    target: entity(),
    offsetX: f32(),
    offsetY: f32(),
    /** A box around the middle of the picture, within which the target moves freely. */
    deadZoneWidth: f32(),
    deadZoneHeight: f32(),
    /** Seconds in which the camera makes up about two thirds of the way. At 0 it never lags. */
    lag: f32(0.15),
    /** The picture stays within these. Where it is larger, it is centred on them. */
    left: f32(-Infinity),
    right: f32(Infinity),
    bottom: f32(-Infinity),
    top: f32(Infinity),
    /** The zoom to ease towards, or 0 to leave the camera's alone. */
    zoom: f32(),
    /** Jumps to the target in this tick, and is then cleared. Set it after a teleport. */
    snap: bool(true),
    /** Where the camera is heading. */
    aimX: f64(),
    aimY: f64(),
  },
  { with: [Camera], plugin: 'motion' },
);

const pose = createPose();

export function followTargets(world: World): void {
  for (const camera of world.query(CameraRig, Camera, Transform)) follow(world, camera);
}

function follow(world: World, camera: Entity): void {
  const rig = world.get(camera, CameraRig);
  const lens = world.get(camera, Camera);
  const { x, y, angle } = world.get(camera, Transform);
  const { target, snap } = rig;
  const approach = (from: number, to: number): number =>
    (snap && target) || !(rig.lag > 0) ? to : damp(from, to, 1 / rig.lag, world.dt);

  // By its logarithm, so that zooming in and out feel alike.
  const zoom =
    rig.zoom > 0 && rig.zoom < Infinity && rig.zoom !== lens.zoom
      ? exp(approach(log(lens.zoom), log(rig.zoom)))
      : lens.zoom;
  const { width, height } = fitLens(lens, world.input.viewport);
  const [along, across] = [Math.abs(cos(angle)), Math.abs(sin(angle))];
  const keepX = (value: number): number =>
    confine(value, rig.left, rig.right, (width * along + height * across) / zoom);
  const keepY = (value: number): number =>
    confine(value, rig.bottom, rig.top, (height * along + width * across) / zoom);

  let [aimX, aimY] = [x, y];
  // A NaN would stay in the camera after its target had recovered.
  const hasTarget =
    target !== null &&
    world.has(target, Transform) &&
    Number.isFinite(worldPose(world, target, pose).x + pose.y);
  if (hasTarget) {
    const [toX, toY] = [pose.x + rig.offsetX, pose.y + rig.offsetY];
    aimX = snap ? toX : clamp(rig.aimX, toX - rig.deadZoneWidth / 2, toX + rig.deadZoneWidth / 2);
    aimY = snap ? toY : clamp(rig.aimY, toY - rig.deadZoneHeight / 2, toY + rig.deadZoneHeight / 2);
  }
  [aimX, aimY] = [keepX(aimX), keepY(aimY)];

  const place = { x: keepX(approach(x, aimX)), y: keepY(approach(y, aimY)) };
  if (snap && hasTarget) world.teleport(camera, place);
  else world.set(camera, Transform, place);
  world.set(camera, Camera, { zoom });
  world.set(camera, CameraRig, { aimX, aimY, snap: snap && !hasTarget });
}

function confine(middle: number, low: number, high: number, size: number): number {
  return high - low <= size ? (low + high) / 2 : clamp(middle, low + size / 2, high - size / 2);
}
