import {
  Circle,
  type Color,
  Lifetime,
  Random,
  Rectangle,
  type SpawnPart,
  Transform,
  Velocity,
  Visibility,
  type World,
  component,
  f32,
  math,
} from 'tandem-engine';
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

/** Slows down and fades over its `Lifetime`, while its scale rises by `growth` a second. */
const Particle = component('Particle', { lifespan: f32(), growth: f32() }, { with: [Visibility, Velocity] });

interface Burst {
  x: number;
  y: number;
  color: Color;
  /** About 1 for a hit. It sets the number, speed and life of the sparks. */
  power: number;
  /** The way that the sparks fly, in radians. All round if left out. */
  heading?: number;
}

const headingFrom = (side: Side): number => math.atan2(0, -DIRECTION[side]);

export function throwSparks(world: World): void {
  for (const { side, x, y } of world.events(BallHit)) {
    burst(world, { x, y, color: COLORS[side], power: 1, heading: headingFrom(side) });
  }
  for (const { x, y } of world.events(WallHit)) {
    burst(world, { x, y, color: COLORS.accent, power: 0.6, heading: math.atan2(-y, 0) });
  }
  for (const { side, x, y } of world.events(PointScored)) {
    burst(world, { x, y, color: COLORS[side], power: 4, heading: headingFrom(OPPONENT[side]) });
  }
}

/** Fireworks, unless the computer has won. */
export function celebrate(world: World): void {
  const { winner } = world.resource(Match);
  if (!winner || world.has(paddleOf(world, winner), Computer) || world.tick % 16) return;
  const random = new Random(world.tick);
  const x = random.pick([-1, 1]) * random.range(300, 520);
  const color = random.pick([COLORS[winner], COLORS[winner], COLORS.accent, '#ffd76a']);
  burst(world, { x, y: random.range(-230, 230), color, power: 2.5 });
}

function burst(world: World, { x, y, color, power, heading }: Burst): void {
  // Drawing on `world.random` would let the sparks change the course of the match.
  const random = new Random(`${world.tick} ${x}`);
  const root = Math.sqrt(power);
  const lasting = (seconds: number, growth: number): SpawnPart[] => [
    Lifetime({ seconds }),
    Particle({ lifespan: seconds, growth }),
  ];

  world.spawn(
    Transform({ x, y }),
    Circle({ radius: 14, color: 'transparent', outline: 1, outlineColor: color, blend: 'additive' }),
    ...lasting(0.25 * root, 9 * root),
  );
  for (let i = 0; i < 14 * power; i++) {
    const angle = heading === undefined ? random.range(0, math.TAU) : heading + random.range(-1.3, 1.3);
    const speed = random.range(80, 460) * root;
    world.spawn(
      Transform({ x, y, angle }),
      Velocity({ x: speed * math.cos(angle), y: speed * math.sin(angle) }),
      Rectangle({
        width: 5 + speed / 50,
        height: 3.5,
        radius: 2,
        color: i % 4 ? color : 'white',
        blend: 'additive',
      }),
      ...lasting(random.range(0.3, 0.65) * root, 0),
    );
  }
}

export function fadeParticles(world: World): void {
  const { lifespan, growth } = world.columns(Particle);
  const { seconds } = world.columns(Lifetime);
  const { opacity } = world.columns(Visibility);
  const { scaleX, scaleY } = world.columns(Transform);
  const velocity = world.columns(Velocity);
  const drag = math.exp(-3 * world.dt);
  for (const particle of world.query(Particle)) {
    opacity[particle] = seconds[particle] / lifespan[particle];
    scaleX[particle] = scaleY[particle] += growth[particle] * world.dt;
    velocity.x[particle] *= drag;
    velocity.y[particle] *= drag;
  }
}
