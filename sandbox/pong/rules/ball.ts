import { Transform, Velocity, type World, contactsStarted, math } from 'tandem-engine';
import type { PongWorld } from '../actions';
import { BALL_RADIUS, PADDLE } from './court';
import {
  Ball,
  BallHit,
  Computer,
  DIRECTION,
  Match,
  Paddle,
  SIDES,
  Serving,
  type Side,
  Wall,
  WallHit,
  paddleOf,
} from './state';

/** Units a second. */
export const BALL_SPEED = { serve: 560, gain: 40, top: 1500 };
/** How steeply the ball leaves the very end of a paddle. */
export const STEEPEST = math.radians(52);
/** Seconds. Nobody can serve before `earliest`, and at `latest` the ball goes by itself. */
export const SERVE_TIME = { earliest: 0.3, computer: 1.1, latest: 2.5 };

const SERVE_SPREAD = math.radians(22);
const SERVE_X = PADDLE.x - PADDLE.width / 2 - 3 * BALL_RADIUS;

export function giveServe(world: World, side: Side): void {
  const ball = world.single(Ball);
  const { y } = world.get(paddleOf(world, side), Transform);
  world.add(ball, Ball({ owner: side, speed: 0 }), Serving({ waited: 0 }), Velocity({ x: 0, y: 0 }));
  world.teleport(ball, { x: DIRECTION[side] * SERVE_X, y });
  world.resource(Match).rally = 0;
}

export function serveBall(world: PongWorld): void {
  // Time stands still until the tick after a pause, so the press that resumes does not also serve.
  if (world.dt === 0) return;
  for (const ball of world.query(Ball, Serving)) {
    const { owner } = world.get(ball, Ball);
    const paddle = paddleOf(world, owner);
    const waited = world.get(ball, Serving).waited + world.dt;
    world.set(ball, Serving, { waited });
    world.set(ball, Transform, { y: world.get(paddle, Transform).y });

    const wantsTo = world.has(paddle, Computer)
      ? waited >= SERVE_TIME.computer
      : world.players.some(({ index, input }) => SIDES[index] === owner && input.justPressed('serve'));
    if (waited < (wantsTo ? SERVE_TIME.earliest : SERVE_TIME.latest)) continue;
    world.remove(ball, Serving);
    world.resource(Match).servedAt = world.tick - 1;
    hitBall(world, owner, BALL_SPEED.serve, world.random.range(-SERVE_SPREAD, SERVE_SPREAD));
  }
}

/** The collision plugin has bounced the ball like a mirror. Pong aims it by where it met the paddle. */
export function returnBall(world: World): void {
  for (const { entity: ball, other: paddle, y } of contactsStarted(world, Ball, Paddle)) {
    const { owner, speed } = world.get(ball, Ball);
    const { side } = world.get(paddle, Paddle);
    if (side === owner) continue;

    const offCenter = (y - world.get(paddle, Transform).y) / (PADDLE.height / 2);
    const faster = Math.min(speed + BALL_SPEED.gain, BALL_SPEED.top);
    hitBall(world, side, faster, math.clamp(offCenter, -1, 1) * STEEPEST);

    const match = world.resource(Match);
    match.longestRally = Math.max(match.longestRally, ++match.rally);
  }
}

export function reportWallHits(world: World): void {
  for (const { x, y } of contactsStarted(world, Ball, Wall)) world.emit(WallHit, { x, y });
}

function hitBall(world: World, side: Side, speed: number, angle: number): void {
  const ball = world.single(Ball);
  const { x, y } = world.get(ball, Transform);
  world.set(ball, Ball, { owner: side, speed });
  world.set(ball, Velocity, { x: -DIRECTION[side] * speed * math.cos(angle), y: speed * math.sin(angle) });
  world.emit(BallHit, { side, x, y });
}
