import { component } from '../../ecs/component';
import type { Entity } from '../../ecs/entity';
import { f32, f64 } from '../../ecs/fields';
import { checkOptions, usageError } from '../../errors';
import { TAU } from '../../math/scalar';
import { sin } from '../../math/trigonometry';
import { Transform } from '../core/transform/transform';
import type { World } from '../core/world';

/** The options of `shake`. */
export interface ShakeOptions {
  /** The furthest that it strays, in units; 8 by default. */
  readonly distance?: number;
  /** The most that it turns, in radians; 0 by default. */
  readonly angle?: number;
  /** 0.4 by default. */
  readonly seconds?: number;
  /** Swings a second; 14 by default. */
  readonly frequency?: number;
}

const Shaking = component(
  'tandem:Shaking',
  {
    distance: f32(),
    angle: f32(),
    seconds: f64(),
    frequency: f32(),
    elapsed: f64(),
    /** The pose without the shake, and with it. */
    restX: f32(),
    restY: f32(),
    restAngle: f32(),
    shownX: f32(NaN),
    shownY: f32(NaN),
    shownAngle: f32(NaN),
  },
  { with: [Transform], plugin: 'motion', traits: ['animated'] },
);

/** Shakes a camera or any other entity, less and less. A weaker shake does not cut a stronger one short. */
export function shake(world: World, entity: Entity, options: ShakeOptions = {}): void {
  checkOptions('shake', options, ['distance', 'angle', 'seconds', 'frequency']);
  const { distance = 8, angle = 0, seconds = 0.4, frequency = 14 } = options;
  if (![distance, angle, seconds, frequency].every((value) => Number.isFinite(value) && value >= 0)) {
    const given = Object.entries(options).map((pair) => pair.join(' '));
    throw usageError(`shake() got ${given.join(', ')}. Give finite numbers, 0 or above.`);
  }
  if (world.has(entity, Shaking)) {
    const now = world.get(entity, Shaking);
    const left = strength(now.elapsed, now.seconds);
    if (now.distance * left >= distance && now.angle * left >= angle) return;
  }
  world.add(entity, Shaking({ distance, angle, seconds, frequency, elapsed: 0 }));
}

function strength(elapsed: number, seconds: number): number {
  const left = elapsed < seconds ? 1 - elapsed / seconds : 0;
  return left * left;
}

/** Two waves out of step, from -1 to 1. It leaves `world.random` alone, so that a shake changes no game. */
function wobble(phase: number, axis: number): number {
  return 0.65 * sin(phase * (1 + axis * 0.17) + axis * 2.1) + 0.35 * sin(phase * 0.61 + axis * 4.3);
}

/** Game logic sees the pose at rest: the shake is taken off before it runs, and put on after. */
export function removeShakes(world: World): void {
  const { x, y, angle } = world.columns(Transform);
  const { restX, restY, restAngle, shownX, shownY, shownAngle } = world.columns(Shaking);
  for (const e of world.query(Shaking, Transform)) {
    if (x[e] === shownX[e]) x[e] = restX[e];
    if (y[e] === shownY[e]) y[e] = restY[e];
    if (angle[e] === shownAngle[e]) angle[e] = restAngle[e];
  }
}

export function applyShakes(world: World): void {
  const { x, y, angle } = world.columns(Transform);
  const own = world.columns(Shaking);
  for (const e of world.query(Shaking, Transform)) {
    // In real time, so that it plays through a freeze on impact.
    const left = strength((own.elapsed[e] += world.unscaledDt), own.seconds[e]);
    const phase = world.tick * world.unscaledDt * own.frequency[e] * TAU;
    own.shownX[e] = x[e] = (own.restX[e] = x[e]) + own.distance[e] * left * wobble(phase, 0);
    own.shownY[e] = y[e] = (own.restY[e] = y[e]) + own.distance[e] * left * wobble(phase, 1);
    own.shownAngle[e] = angle[e] = (own.restAngle[e] = angle[e]) + own.angle[e] * left * wobble(phase, 2);
    if (!left) world.remove(e, Shaking);
  }
}
