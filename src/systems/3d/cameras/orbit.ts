import { component } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { bool, entity, f32 } from '../../../ecs/fields';
import { backingSize, fitLens } from '../../../frame/camera';
import { exp } from '../../../math/exponential';
import { fromYawPitchRoll } from '../../../math/rotation';
import { clamp, hypot, wrapAngle } from '../../../math/scalar';
import { tan } from '../../../math/trigonometry';
import * as vec3 from '../../../math/vec3';
import { Camera, activeCameras } from '../../core/camera/camera';
import { setWorldPosition, setWorldRotation, worldPosition } from '../space/aiming';
import type { World } from '../../core/world';
import { CONTROLLER, MAX_PITCH } from './controller';
import { type Drag, acrossArea, dragsOn, takesInput } from './gestures';

/** Circles a point and looks at it. Systems may set any field at any time. */
export const OrbitCamera = component(
  'tandem:OrbitCamera',
  {
    /** An entity to circle. `x`, `y` and `z` then count from its place, along the world's axes. */
    target: entity(),
    x: f32(),
    y: f32(),
    z: f32(),
    distance: f32(5),
    /** Where the camera looks, as for `euler`: a negative pitch looks down from above. */
    yaw: f32(),
    pitch: f32(-0.4),
    minDistance: f32(0.01),
    maxDistance: f32(5000),
    minPitch: f32(-MAX_PITCH),
    maxPitch: f32(MAX_PITCH),
    /** Radians for each CSS pixel of a drag. */
    sensitivity: f32(0.006),
    /** Radians a second, by stick or keys. */
    turnSpeed: f32(2),
    /** Radians a second by which it circles on its own, while nobody drags. */
    spin: f32(),
    /** Whether the right or middle button, or two fingers, move the point. */
    pans: bool(true),
    enabled: bool(true),
  },
  CONTROLLER,
);

/** A wheel's notch of 100 pixels changes the distance by a sixth. */
const ZOOM_PER_PIXEL = 0.0015;
/** The `zoomIn` action changes the distance by a factor of e in 2/3 s. */
const ZOOM_RATE = 1.5;

export function orbitCameras(world: World): void {
  const orbit = world.columns(OrbitCamera);
  for (const e of world.query(OrbitCamera)) {
    const drags = takesInput(world, e, orbit.enabled) ? dragsOn(world, e) : null;
    // The run at the start only puts the camera in its place.
    if (drags && world.tick) applyControls(world, e, drags);
    if (!drags?.length && world.tick) orbit.yaw[e] = wrapAngle(orbit.yaw[e] + orbit.spin[e] * world.dt);
    const pitch = clamp(orbit.pitch[e], orbit.minPitch[e], orbit.maxPitch[e]);
    orbit.pitch[e] = clamp(pitch, -MAX_PITCH, MAX_PITCH);
    orbit.distance[e] = clamp(orbit.distance[e], orbit.minDistance[e], orbit.maxDistance[e]);

    const rotation = fromYawPitchRoll([0, 0, 0, 1], orbit.yaw[e], orbit.pitch[e], 0);
    const arm = vec3.rotate([0, 0, orbit.distance[e]], rotation);
    let place = vec3.add(arm, [orbit.x[e], orbit.y[e], orbit.z[e]]);
    if (world.isAlive(orbit.target[e])) place = vec3.add(place, worldPosition(world, orbit.target[e]));
    setWorldPosition(world, e, place);
    setWorldRotation(world, e, rotation);
  }
}

function applyControls(world: World, e: Entity, drags: readonly Drag[]): void {
  const { input, tickRate } = world;
  const { yaw, pitch, distance, sensitivity, turnSpeed } = world.columns(OrbitCamera);
  yaw[e] -= (input.axis('lookRight') * turnSpeed[e]) / tickRate;
  pitch[e] += (input.axis('lookUp') * turnSpeed[e]) / tickRate;
  const isOver = acrossArea(world, e, input.pointer.canvasX, input.pointer.canvasY) >= 0;
  const wheel = input.wheel.y * Number(isOver || !input.pointer.present);
  zoom(world, e, exp(wheel * ZOOM_PER_PIXEL - (input.axis('zoomIn') * ZOOM_RATE) / tickRate));

  const [first, second] = drags;
  if (second) {
    const [apartX, apartY] = [second.x - first.x, second.y - first.y];
    const before = hypot(apartX - second.deltaX + first.deltaX, apartY - second.deltaY + first.deltaY);
    const now = hypot(apartX, apartY);
    if (before && now) zoom(world, e, before / now);
    pan(world, e, (first.deltaX + second.deltaX) / 2, (first.deltaY + second.deltaY) / 2, distance[e]);
  } else if (first && (input.isDown('pan') || !(first.buttons & 1))) {
    pan(world, e, first.deltaX, first.deltaY, distance[e]);
  } else if (first) {
    yaw[e] -= first.deltaX * sensitivity[e];
    pitch[e] -= first.deltaY * sensitivity[e];
  }
}

/** Coming closer does not enlarge an orthographic picture, so there the lens zooms instead. */
function zoom(world: World, e: Entity, factor: number): void {
  if (factor === 1) return;
  const { distance, minDistance, maxDistance } = world.columns(OrbitCamera);
  const lens = world.columns(Camera).zoom;
  const [min, max] = [minDistance[e], maxDistance[e]];
  if (world.get(e, Camera).projection === 'perspective') distance[e] = clamp(distance[e] * factor, min, max);
  else lens[e] = distance[e] / clamp((distance[e] / lens[e]) * factor, min, max);
}

/** Moves the point so that what lies at its depth stays under the pointer. */
function pan(world: World, e: Entity, right: number, down: number, distance: number): void {
  const { x, y, z, yaw, pitch, pans } = world.columns(OrbitCamera);
  if (!pans[e]) return;
  const camera = activeCameras(world).find((other) => other.entity === e)!;
  const { viewport } = world.input;
  const fit = fitLens(camera.lens, viewport);
  const { projection, fov, zoom } = camera.values;
  const expansion = camera.lens.height ? fit.height / camera.lens.height : 1;
  const height = projection === 'perspective' ? 2 * distance * tan(fov / 2) * expansion : fit.height;
  const unitsPerPixel = ((height / zoom / fit.picture.height) * backingSize(viewport)[1]) / viewport.height;
  const rotation = fromYawPitchRoll([0, 0, 0, 1], yaw[e], pitch[e], 0);
  const offset = vec3.rotate([-right * unitsPerPixel, down * unitsPerPixel, 0], rotation);
  x[e] += offset[0];
  y[e] += offset[1];
  z[e] += offset[2];
}
