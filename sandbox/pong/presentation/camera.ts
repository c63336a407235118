import { Camera, Transform, type World, math, resource, tag } from 'tandem-engine';
import { Orientation } from 'tandem-engine/3d';
import { shake } from 'tandem-engine/motion';
import { type PongView, actions } from '../actions';
import { COURT } from '../rules/court';
import { BallHit, Match, PointScored, Viewpoint } from '../rules/state';
import { COLORS, isUpright } from '../theme';
import { ownSide } from '../viewer';

/** The court, with room above and below for icons and hints. A screen of another shape shows more sky. */
const WIDE_VIEW = { width: COURT.width + 80, height: COURT.height + 130 };
const UPRIGHT_VIEW = { width: COURT.height + 60, height: COURT.width + 160 };

const SWING_SECONDS = 0.9;
/** Radians from straight down. */
const TABLE_TILT = 0.85;
const FOV = 0.6;
/** How far behind the centre spot the sky hangs, clear of the tilted table. */
const SKY_DEPTH = 1200;

/** From the flat court (0) to the table (1). */
export const Swing = resource(
  'Swing',
  { toTable: false, progress: 0, recorded: false, isTurned: false },
  { side: 'local' },
);
/** The parent of what always faces the camera from behind the court. */
export const Backdrop = tag('Backdrop');

export function spawnCamera(world: World): void {
  world.spawn(Camera({ fit: 'expand', fov: FOV, near: 100, clearColor: COLORS.space }));
}

export function swingCamera(world: PongView): void {
  const swing = world.resource(Swing);
  const [me] = world.localPlayers;
  // In a replay nobody presses the key, and the camera follows what was recorded.
  const recorded = !!me.player?.get(Viewpoint).table;
  if (recorded !== swing.recorded) swing.toTable = swing.recorded = recorded;
  me.set(Viewpoint, { table: Number(swing.toTable) });
  swing.progress = math.moveTowards(swing.progress, Number(swing.toTable), world.unscaledDt / SWING_SECONDS);
}

/** On a tall screen, an online player's own end is at the bottom. For the right one, that turns the keys round too. */
export function faceOwnEnd(world: PongView): void {
  const swing = world.resource(Swing);
  const isTurned = isUpright(world) && ownSide(world) === 'right';
  if (isTurned === swing.isTurned) return;
  swing.isTurned = isTurned;
  const { positive, negative } = actions.move;
  world.localPlayers[0].input.rebind('move', isTurned ? { positive: negative, negative: positive } : null);
}

export function shakeCamera(world: World): void {
  if (world.resource(Match).screen === 'title') return;
  if (world.events(BallHit).length) shake(world, world.single(Camera), { distance: 4, seconds: 0.3 });
  if (world.events(PointScored).length) shake(world, world.single(Camera), { distance: 16, seconds: 0.5 });
}

export function aimCamera(world: World): void {
  const [camera, backdrop] = [world.single(Camera), world.single(Backdrop)];
  const { progress, isTurned } = world.resource(Swing);
  const upright = isUpright(world);
  const view = upright ? UPRIGHT_VIEW : WIDE_VIEW;
  const angle = upright ? (isTurned ? Math.PI : -Math.PI) / 2 : 0;
  const eased = progress * progress * (3 - 2 * progress);
  world.set(camera, Camera, { ...view, projection: progress ? 'perspective' : 'orthographic' });
  if (Math.fround(angle) !== world.get(camera, Transform).angle) world.teleport(camera, { angle });

  // From this far, a perspective camera sees the court as the flat one does. It draws back as the near edge grows.
  const flatDistance = view.height / 2 / math.tan(FOV / 2);
  const distance = flatDistance * math.lerp(1, upright ? 1.3 : 1.2, eased);
  const tilt = TABLE_TILT * eased;
  const [rightX, rightY] = [math.cos(angle), math.sin(angle)];
  const back = { x: rightY * math.sin(tilt), y: -rightX * math.sin(tilt), z: math.cos(tilt) };
  world.set(camera, Transform, {
    x: back.x * distance,
    y: back.y * distance,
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
