import { Transform, Velocity, type World } from 'tandem-engine';
import { BALL_SPEED } from './ball';
import { BALL_RADIUS, COURT, PADDLE } from './court';
import { Ball, BallHit, Computer, DIRECTION, Paddle, Serving, type Side } from './state';

/**
 * The computer has a player's faults. It takes `delay` seconds to react, moves at `topSpeed`, and misjudges
 * a serve by up to `error` units, and a faster ball by more. So at every level a long rally beats it.
 */
const SKILLS = {
  easy: { delay: 0.45, topSpeed: 290, error: 150 },
  normal: { delay: 0.32, topSpeed: 420, error: 92 },
  hard: { delay: 0.22, topSpeed: 580, error: 58 },
};

export function judgeShots(world: World): void {
  for (const { side } of world.events(BallHit)) {
    const pace = world.get(world.single(Ball), Ball).speed / BALL_SPEED.serve;
    for (const paddle of world.query(Paddle, Computer)) {
      if (world.get(paddle, Paddle).side === side) continue;
      const { delay, error } = SKILLS[world.get(paddle, Computer).level];
      // The difference of two rolls makes small errors likelier than large ones.
      const offset = (world.random.next() - world.random.next()) * error * pace;
      world.set(paddle, Computer, { delay, offset });
    }
  }
}

export function steerComputers(world: World): void {
  const ball = world.single(Ball);
  for (const paddle of world.query(Paddle, Computer)) {
    const { side } = world.get(paddle, Paddle);
    const { level, delay, offset } = world.get(paddle, Computer);
    const { topSpeed } = SKILLS[level];
    if (world.has(ball, Serving) || world.get(ball, Ball).owner === side) {
      world.set(paddle, Paddle, { target: 0, topSpeed: topSpeed / 2 });
    } else if (delay > 0) {
      world.set(paddle, Computer, { delay: delay - world.dt });
    } else {
      world.set(paddle, Paddle, { target: landingY(world, side) + offset, topSpeed });
    }
  }
}

/** Where a ball on its way to this side will reach the paddle. */
export function landingY(world: World, side: Side): number {
  const ball = world.single(Ball);
  const [place, velocity] = [world.get(ball, Transform), world.get(ball, Velocity)];
  const faceX = DIRECTION[side] * (PADDLE.x - PADDLE.width / 2 - BALL_RADIUS);
  const seconds = velocity.x ? Math.max((faceX - place.x) / velocity.x, 0) : 0;
  const straightY = place.y + velocity.y * seconds;
  // Each wall on the way mirrors the rest of the path.
  const span = COURT.height - 2 * BALL_RADIUS;
  const bounces = Math.round(straightY / span);
  return (straightY - bounces * span) * (bounces % 2 ? -1 : 1);
}
