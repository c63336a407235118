import { Circle, Lifetime, Transform, Visibility, type World, component, math, oneOf } from 'tandem-engine';
import { animate, tweenTo } from 'tandem-engine/motion';
import { Emitter, burst } from 'tandem-engine/particles';
import type { PongView } from '../actions';
import {
  BallHit,
  Computer,
  DIRECTION,
  Match,
  OPPONENT,
  PointScored,
  type Side,
  WallHit,
  paddleOf,
} from '../rules/state';
import { COLORS } from '../theme';
import { ownSide, screenOf } from '../viewer';

const TINTS = ['left', 'right', 'accent'] as const;
type Tint = (typeof TINTS)[number];

/** One emitter serves every burst of its colour. */
const Sparkler = component('Sparkler', { tint: oneOf(TINTS) });

export function spawnSparklers(world: World): void {
  for (const tint of TINTS) {
    const colors = ['white', COLORS[tint], COLORS[tint], `${COLORS[tint]}00`];
    const look = Emitter({
      speedVariation: 0.7,
      lifetimeVariation: 0.35,
      drag: 3,
      sizes: [7, 3],
      colors,
      blend: 'additive',
    });
    world.spawn(Sparkler({ tint }), Transform({ z: 1 }), look);
  }
}

const headingFrom = (side: Side): number => math.atan2(0, -DIRECTION[side]);

export function throwSparks(world: World): void {
  for (const { side, x, y } of world.events(BallHit)) spark(world, x, y, side, 1, headingFrom(side));
  for (const { x, y } of world.events(WallHit)) spark(world, x, y, 'accent', 0.6, math.atan2(-y, 0));
  for (const { side, x, y } of world.events(PointScored))
    spark(world, x, y, side, 4, headingFrom(OPPONENT[side]));
}

/** Fireworks, unless the one who sees them has lost. */
export function celebrate(world: PongView): void {
  const { winner } = world.resource(Match);
  if (!winner || screenOf(world) !== 'over' || world.tick % 16) return;
  if (world.has(paddleOf(world, winner), Computer) || ownSide(world) === OPPONENT[winner]) return;
  const { random } = world;
  const x = random.pick([-1, 1]) * random.range(300, 520);
  spark(world, x, random.range(-230, 230), random.pick([winner, winner, 'accent']), 2.5);
}

/** `power` is about 1 for a hit. `heading` is in radians; without it the sparks fly all round. */
function spark(world: World, x: number, y: number, tint: Tint, power: number, heading?: number): void {
  const root = Math.sqrt(power);
  const sparkler = world.query(Sparkler).find((entity) => world.get(entity, Sparkler).tint === tint)!;
  const spread = heading === undefined ? math.TAU : 2.6;
  world.set(sparkler, Emitter, { direction: heading ?? 0, spread, speed: 270 * root, lifetime: 0.5 * root });
  burst(world, sparkler, 18 * power, { x, y });

  const seconds = 0.25 * root;
  const ring = world.spawn(
    Transform({ x, y }),
    Circle({ radius: 14, color: 'transparent', outline: 2, outlineColor: COLORS[tint], blend: 'additive' }),
    Visibility,
    Lifetime({ seconds }),
  );
  animate(world, ring, tweenTo(Circle, { radius: 14 + 32 * power }, { seconds }));
  animate(world, ring, tweenTo(Visibility, { opacity: 0 }, { seconds }));
}
