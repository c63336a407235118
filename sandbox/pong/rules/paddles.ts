import { type Pointer, Transform, Velocity, type World, math, not } from 'tandem-engine';
import type { PongWorld } from '../actions';
import { COURT, PADDLE } from './court';
import { Computer, DIRECTION, Paddle, Settings, type Side } from './state';

/** Units a second. */
const KEY_SPEED = 820;
const POINTER_SPEED = 2000;
/** A paddle's speed for each unit that it is from its target, so that it eases to a stop. */
const EAGERNESS = 40;
/** The gap that this leaves at the wall is too narrow for the ball. */
const PADDLE_REACH = (COURT.height - PADDLE.height) / 2 - 6;

/** A lone player has every pointer; two players have those in their own half. */
export function pointersOf(world: World, side: Side): readonly Pointer[] {
  const alone = world.resource(Settings).players === 1;
  return world.input.pointers.filter(({ x }) => alone || x * DIRECTION[side] > 0);
}

function axisOf(world: PongWorld, side: Side): number {
  const [left, right] = [world.input.axis('movePlayer1'), world.input.axis('movePlayer2')];
  return world.resource(Settings).players === 1 ? left || right : { left, right }[side];
}

export function steerPlayers(world: PongWorld): void {
  for (const paddle of world.query(Paddle, not(Computer))) {
    const { side } = world.get(paddle, Paddle);
    const axis = axisOf(world, side);
    // A mouse that lies still leaves the paddle to the keys.
    const pointer = pointersOf(world, side).findLast(({ moved, isDown }) => moved || isDown);
    if (axis) {
      const target = world.get(paddle, Transform).y + (axis * KEY_SPEED) / EAGERNESS;
      world.set(paddle, Paddle, { target, topSpeed: KEY_SPEED });
    } else if (pointer) {
      world.set(paddle, Paddle, { target: pointer.y, topSpeed: POINTER_SPEED });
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
