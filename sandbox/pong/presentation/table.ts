// The same match as a lit table. The court stays in the xy plane, so z is up from the table.
import { Layer, Transform, Visibility, type World, childOf, tag } from 'tandem-engine';
import { DirectionalLight, Environment, Mesh, Orientation, PointLight, lookAt } from 'tandem-engine/3d';
import { assets } from '../assets';
import { BALL_RADIUS, COURT, PADDLE } from '../rules/court';
import { Ball, Paddle } from '../rules/state';
import { COLORS } from '../theme';
import { Swing } from './camera';

/** The z of the table's top, on which the ball rolls. */
const TABLE_TOP = -BALL_RADIUS;
/** Just above it, for the court's markings. */
export const PAINT_Z = TABLE_TOP + 0.5;
const RAIL = 26;

/** On what is there only while the camera is swung down. */
const Solid = tag('Solid');

function block(
  x: number,
  y: number,
  width: number,
  depth: number,
  bottom: number,
  top: number,
): ReturnType<typeof Transform> {
  return Transform({ x, y, z: (bottom + top) / 2, scaleX: width, scaleY: depth, scaleZ: top - bottom });
}

export function buildTable(world: World): void {
  // On the lowest layer, so that the markings stay on top while it fades in.
  const room = childOf(world.spawn(Solid, Visibility, Transform, Layer({ name: 'sky' })));
  world.spawn(room, Environment({ intensity: 0.35, showSky: false }));
  lookAt(
    world,
    world.spawn(room, DirectionalLight({ intensity: 1.3, shadows: true }), Orientation),
    [0.6, 0.45, -0.65],
  );

  const length = COURT.width + 2 * RAIL;
  const slab = block(0, 0, length, COURT.height + 2 * RAIL, TABLE_TOP - 50, TABLE_TOP);
  world.spawn(room, slab, Mesh({ material: assets.lacquer, color: '#2b3274' }));
  for (const direction of [-1, 1]) {
    const rail = block(0, (direction * (COURT.height + RAIL)) / 2, length, RAIL, TABLE_TOP, TABLE_TOP + 24);
    world.spawn(room, rail, Mesh({ material: assets.lacquer, color: COLORS.accent }));
  }

  for (const paddle of world.query(Paddle)) {
    const body = block(0, 0, PADDLE.width + 1, PADDLE.height + 1, TABLE_TOP, TABLE_TOP + 44);
    const color = COLORS[world.get(paddle, Paddle).side];
    world.spawn(childOf(paddle), Solid, Visibility, body, Mesh({ material: assets.lacquer, color }));
  }
  const ball = childOf(world.single(Ball));
  const size = BALL_RADIUS * 2.2;
  world.spawn(
    ball,
    Solid,
    Visibility,
    block(0, 0, size, size, -size / 2, size / 2),
    Mesh({ geometry: 'sphere', material: assets.pearl }),
  );
  world.spawn(
    ball,
    Solid,
    Visibility,
    Transform({ z: 50 }),
    PointLight({ intensity: 1.2, quadratic: 1 / 6000 }),
  );
}

export function showTable(world: World): void {
  const opacity = Math.min(world.resource(Swing).progress * 4, 1);
  for (const solid of world.query(Solid)) world.set(solid, Visibility, { opacity });
  world.set(world.single(PointLight), PointLight, {
    color: COLORS[world.get(world.single(Ball), Ball).owner],
  });
}
