import { Transform, Velocity, type World, math } from 'tandem-engine';
import type { PongWorld } from '../actions';
import { COURT, PADDLE } from './court';
import { Aim, Computer, Paddle, SIDES, paddleOf } from './state';

/** Units a second. */
const KEY_SPEED = 820;
const POINTER_SPEED = 2000;
/** A paddle's speed for each unit that it is from its target, so that it eases to a stop. */
const EAGERNESS = 40;
/** The gap that this leaves at the wall is too narrow for the ball. */
const PADDLE_REACH = (COURT.height - PADDLE.height) / 2 - 6;

export function steerPlayers(world: PongWorld): void {
  for (const player of world.players) {
    const paddle = paddleOf(world, SIDES[player.index]);
    if (world.has(paddle, Computer)) continue;
    const axis = player.input.axis('move');
    const { y: aim, isSet } = player.get(Aim);
    if (axis) {
      const target = world.get(paddle, Transform).y + (axis * KEY_SPEED) / EAGERNESS;
      world.set(paddle, Paddle, { target, topSpeed: KEY_SPEED, aim });
    } else if (isSet && aim !== world.get(paddle, Paddle).aim) {
      // A mouse that lies still leaves the paddle to the keys.
      world.set(paddle, Paddle, { target: aim, topSpeed: POINTER_SPEED, aim });
    }
  }
}

export function movePaddles(world: World): void {
  for (const paddle of world.query(Paddle)) {
    const { target, topSpeed } = world.get(paddle, Paddle);
    const gap = math.clamp(target, -PADDLE_REACH, PADDLE_REACH) - world.get(paddle, Transform).y;
    world.set(paddle, Velocity, { y: math.clamp(gap * EAGERNESS, -topSpeed, topSpeed) });
  }
}
