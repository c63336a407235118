import {
  Circle,
  type Entity,
  Layer,
  Line,
  Random,
  Rectangle,
  Sprite,
  Transform,
  Visibility,
  type World,
  childOf,
  component,
  f32,
  math,
  tag,
} from 'tandem-engine';
import { assets } from '../assets';
import { COURT } from '../rules/court';
import { DIRECTION, SIDES } from '../rules/state';
import { COLORS, isUpright } from '../theme';
import { Backdrop } from './camera';
import { PAINT_Z } from './table';

const Nebula = tag('Nebula');
/** `across` and `up` are shares of the sky, so that stars fill a screen of any shape. */
const Star = component('Star', { across: f32(), up: f32(), nearness: f32() });

export function spawnSky(world: World): void {
  const random = new Random('stars');
  const sky = childOf(world.spawn(Backdrop, Layer({ name: 'sky' }), Transform));
  world.spawn(sky, Nebula, Sprite({ image: assets.nebula }));
  for (let i = 0; i < 200; i++) {
    const nearness = math.pow(random.next(), 4);
    const tint = random.pick(['white', '#a8d8ff', '#ffc9ec']);
    world.spawn(
      sky,
      Star({ across: random.next(), up: random.next(), nearness }),
      Sprite({ image: assets.star, width: math.lerp(9, 30, nearness), tint }),
      Visibility,
    );
  }
}

export function driftStars(world: World): void {
  const { screen, time } = world;
  // The margin keeps the sky's edge out of sight when the camera shakes.
  const [width, height] = (
    isUpright(world) ? [screen.height, screen.width] : [screen.width, screen.height]
  ).map((side) => side + 40);
  world.set(world.single(Nebula), Sprite, { width, height });

  // With many entities, columns are quicker than `get` and `set`.
  const { across, up, nearness } = world.columns(Star);
  const { x, y } = world.columns(Transform);
  const { opacity } = world.columns(Visibility);
  for (const star of world.query(Star)) {
    x[star] = (0.5 - across[star]) * width;
    y[star] = (0.5 - up[star]) * height;
    opacity[star] = 0.5 + 0.2 * math.sin(time * 1.5 + up[star] * 500);
    across[star] += math.lerp(0.002, 0.012, nearness[star]) * world.dt;
    if (across[star] < 1) continue;
    across[star] = 0;
    world.teleport(star, { x: width / 2 });
  }
}

export function paintCourt(world: World): void {
  const floor = childOf(world.spawn(Layer({ name: 'floor' }), Transform({ z: PAINT_Z })));
  const [right, top] = [COURT.width / 2, COURT.height / 2];

  for (const y of [-top - 2, top + 2]) {
    world.spawn(
      floor,
      Transform({ y }),
      Sprite({
        image: assets.glow,
        width: COURT.width * 1.5,
        height: 60,
        tint: `${COLORS.accent}70`,
        blend: 'additive',
      }),
    );
    world.spawn(
      floor,
      Transform({ y }),
      Line({ fromX: -right, toX: right, width: 4, cap: 'round', color: '#cfc7ff' }),
    );
  }
  for (const side of SIDES) {
    const place = Transform({ x: DIRECTION[side] * right });
    world.spawn(
      floor,
      place,
      Sprite({
        image: assets.glow,
        width: 220,
        height: COURT.height * 1.3,
        tint: `${COLORS[side]}50`,
        blend: 'additive',
      }),
    );
    world.spawn(floor, place, Line({ fromY: -top, toY: top, width: 2, color: `${COLORS[side]}a0` }));
  }
}

/** The centre line and circle. */
export function paintMarkings(world: World, parent: Entity): void {
  const color = `${COLORS.accent}55`;
  world.spawn(childOf(parent), Circle({ radius: 84, color: 'transparent', outline: 3, outlineColor: color }));
  world.spawn(childOf(parent), Circle({ radius: 6, color }));
  for (let y = 110; y < COURT.height / 2; y += 38) {
    for (const direction of [-1, 1]) {
      world.spawn(
        childOf(parent),
        Transform({ y: y * direction }),
        Rectangle({ width: 4, height: 20, radius: 2, color }),
      );
    }
  }
}
