import { Camera, Transform, type World, math, resource } from 'tandem-engine';
import { COURT } from '../rules/court';
import { BallHit, Match, PointScored } from '../rules/state';
import { COLORS, isUpright } from '../theme';

/** The court, with room above and below for icons and hints. A screen of another shape shows more sky. */
const WIDE_VIEW = { width: COURT.width + 80, height: COURT.height + 130 };
const UPRIGHT_VIEW = { width: COURT.height + 60, height: COURT.width + 160 };

/** In world units. */
const Shake = resource('Shake', { size: 0 });

export function spawnCamera(world: World): void {
  world.spawn(Camera({ fit: 'expand', clearColor: COLORS.space }));
}

export function aimCamera(world: World): void {
  const camera = world.single(Camera);
  const upright = isUpright(world);
  const turned = world.get(camera, Transform).angle !== 0;
  world.set(camera, Camera, upright ? UPRIGHT_VIEW : WIDE_VIEW);
  if (upright !== turned) world.teleport(camera, { angle: upright ? -Math.PI / 2 : 0 });
}

export function shakeCamera(world: World): void {
  const shake = world.resource(Shake);
  shake.size = math.damp(shake.size, 0, 8, world.unscaledDt);
  if (world.resource(Match).screen !== 'title') {
    if (world.events(BallHit).length) shake.size = 3;
    if (world.events(PointScored).length) shake.size = 14;
  }
  world.set(world.single(Camera), Transform, {
    x: shake.size * math.sin(world.tick * 1.3),
    y: shake.size * math.sin(world.tick * 1.9),
  });
}
