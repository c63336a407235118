import { Camera, Transform, type World, math, resource, tag } from 'tandem-engine';
import { Orientation } from 'tandem-engine/3d';
import type { PongWorld } from '../actions';
import { COURT } from '../rules/court';
import { BallHit, Match, PointScored } from '../rules/state';
import { COLORS, isUpright } from '../theme';

/** The court, with room above and below for icons and hints. A screen of another shape shows more sky. */
const WIDE_VIEW = { width: COURT.width + 80, height: COURT.height + 130 };
const UPRIGHT_VIEW = { width: COURT.height + 60, height: COURT.width + 160 };

const SWING_SECONDS = 0.9;
/** Radians from straight down. */
const TABLE_TILT = 0.85;
const FOV = 0.6;
/** How far behind the centre spot the sky hangs, clear of the tilted table. */
const SKY_DEPTH = 1200;

/** In world units. */
const Shake = resource('Shake', { size: 0 });
/** From the flat court (0) to the table (1). */
export const Swing = resource('Swing', { toTable: false, progress: 0 });
/** The parent of what always faces the camera from behind the court. */
export const Backdrop = tag('Backdrop');

export function spawnCamera(world: World): void {
  world.spawn(Camera({ fit: 'expand', fov: FOV, near: 100, clearColor: COLORS.space }));
}

export function swingCamera(world: PongWorld): void {
  const swing = world.resource(Swing);
  if (world.input.justPressed('changeView')) swing.toTable = !swing.toTable;
  swing.progress = math.moveTowards(swing.progress, Number(swing.toTable), world.unscaledDt / SWING_SECONDS);
}

export function shakeCamera(world: World): void {
  const shake = world.resource(Shake);
  shake.size = math.damp(shake.size, 0, 8, world.unscaledDt);
  if (world.resource(Match).screen === 'title') return;
  if (world.events(BallHit).length) shake.size = 3;
  if (world.events(PointScored).length) shake.size = 14;
}

export function aimCamera(world: World): void {
  const [camera, backdrop] = [world.single(Camera), world.single(Backdrop)];
  const upright = isUpright(world);
  const view = upright ? UPRIGHT_VIEW : WIDE_VIEW;
  const angle = upright ? -Math.PI / 2 : 0;
  const { progress } = world.resource(Swing);
  const eased = progress * progress * (3 - 2 * progress);
  world.set(camera, Camera, { ...view, projection: progress ? 'perspective' : 'orthographic' });
  if (angle !== world.get(camera, Transform).angle) world.teleport(camera, { angle });

  // From this far, a perspective camera sees the court as the flat one does. It draws back as the near edge grows.
  const flatDistance = view.height / 2 / math.tan(FOV / 2);
  const distance = flatDistance * math.lerp(1, upright ? 1.3 : 1.2, eased);
  const tilt = TABLE_TILT * eased;
  const [rightX, rightY] = [math.cos(angle), math.sin(angle)];
  const back = { x: rightY * math.sin(tilt), y: -rightX * math.sin(tilt), z: math.cos(tilt) };
  const { size } = world.resource(Shake);
  world.set(camera, Transform, {
    x: back.x * distance + size * math.sin(world.tick * 1.3),
    y: back.y * distance + size * math.sin(world.tick * 1.9),
    z: back.z * distance,
  });

  const scale = progress ? (distance + SKY_DEPTH) / flatDistance : 1;
  if (!progress !== (world.get(backdrop, Transform).scaleX === 1)) world.teleport(backdrop);
  world.set(backdrop, Transform, {
    x: -back.x * SKY_DEPTH,
    y: -back.y * SKY_DEPTH,
    z: -back.z * SKY_DEPTH,
    scaleX: scale,
    scaleY: scale,
  });
  const sine = math.sin(tilt / 2);
  for (const entity of [camera, backdrop]) {
    if (progress)
      world.add(entity, Orientation({ x: rightX * sine, y: rightY * sine, w: math.cos(tilt / 2) }));
    else world.remove(entity, Orientation);
  }
}
