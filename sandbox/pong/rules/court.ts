import { Collider, type Entity, Transform, Velocity, type World } from 'tandem-engine';
import { Ball, DIRECTION, Goal, Paddle, SIDES, type Side, Wall } from './state';

/** The origin is the centre spot. */
export const COURT = { width: 1200, height: 640 };
export const PADDLE = { width: 26, height: 120, x: 550 };
export const BALL_RADIUS = 11;

const BORDER = 200;

export function spawnCourt(world: World): void {
  for (const direction of [-1, 1]) {
    world.spawn(
      Wall,
      Transform({ y: (direction * (COURT.height + BORDER)) / 2 }),
      Collider({ shape: 'box', width: COURT.width + 2 * BORDER, height: BORDER }),
    );
  }
  for (const side of SIDES) {
    world.spawn(
      Goal({ side }),
      Transform({ x: DIRECTION[side] * ((COURT.width + BORDER) / 2 + BALL_RADIUS) }),
      Collider({ shape: 'box', width: BORDER, height: COURT.height + 2 * BORDER, sensor: true }),
    );
    spawnPaddle(world, side);
  }
  spawnBall(world);
}

export function spawnPaddle(world: World, side: Side): Entity {
  return world.spawn(
    Paddle({ side }),
    Transform({ x: DIRECTION[side] * PADDLE.x }),
    Velocity,
    Collider({ shape: 'box', width: PADDLE.width, height: PADDLE.height }),
  );
}

function spawnBall(world: World): Entity {
  return world.spawn(Ball, Velocity, Collider({ shape: 'circle', radius: BALL_RADIUS, response: 'bounce' }));
}
