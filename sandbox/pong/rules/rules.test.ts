import fc from 'fast-check';
import { Transform, Velocity, math } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { describe, expect, test } from 'vitest';
import game from '../game';
import { BALL_SPEED, STEEPEST } from './ball';
import { BALL_RADIUS, COURT, PADDLE, spawnPaddle } from './court';
import { movePaddles } from './paddles';
import { Ball, Match, Paddle, Serving, paddleOf } from './state';

async function startMatch({ players = 1, seed = 1 } = {}) {
  const sim = await simulate(game, { seed });
  if (players === 2) sim.step().press('ArrowDown').step().press('ArrowRight').step();
  return sim.press('Enter').step();
}

/** Puts the ball in flight towards the left paddle, which is at y = 0. */
function shoot({ world }, { x = -400, y = 0, speed = 600, angle = 0 }) {
  const ball = world.single(Ball);
  world.remove(ball, Serving);
  world.set(ball, Ball, { owner: 'right', speed });
  world.set(ball, Transform, { x, y });
  world.set(ball, Velocity, { x: -speed * math.cos(angle), y: speed * math.sin(angle) });
}

const ballOf = ({ world }, component) => world.get(world.single(Ball), component);
const paddleY = ({ world }, side) => world.get(paddleOf(world, side), Transform).y;
const isServing = ({ world }) => world.has(world.single(Ball), Serving);

test('movePaddles, alone, heads for the target at no more than top speed and stops at the wall', async () => {
  const sim = await simulate(game, { only: [movePaddles] });
  const paddle = spawnPaddle(sim.world, 'left');
  sim.world.set(paddle, Paddle, { target: 9999, topSpeed: 200 });

  expect(paddleY(sim.step(30), 'left')).toBeCloseTo(100);
  const gap = COURT.height / 2 - (paddleY(sim.step(300), 'left') + PADDLE.height / 2);
  expect(gap).toBeGreaterThanOrEqual(0);
  expect(gap).toBeLessThan(BALL_RADIUS);
});

describe('the serve', () => {
  test('follows the paddle until the player lets it go', async () => {
    const sim = await startMatch();
    sim.hold('KeyW').step(60);
    expect(ballOf(sim, Transform).y).toBeGreaterThan(200);

    sim.press('Space').step();
    const { x, y } = ballOf(sim, Velocity);
    expect(x).toBeGreaterThan(0);
    expect(math.hypot(x, y)).toBeCloseTo(BALL_SPEED.serve);
  });

  test('goes by itself after two and a half seconds', async () => {
    const sim = await startMatch();
    expect(isServing(sim.step(145))).toBe(true);
    expect(isServing(sim.step(10))).toBe(false);
  });

  test('is not set off by the key that ends a pause', async () => {
    const sim = await startMatch();
    sim.step(30).press('Escape').step().press('Enter').step(2);
    expect([sim.view.screen, isServing(sim)]).toEqual(['playing', true]);
  });
});

describe('a return', () => {
  test.each([-1, -0.5, 0, 0.5, 1])('at %f of the way to the end leaves that steeply', async (share) => {
    const sim = await startMatch();
    shoot(sim, { y: (share * PADDLE.height) / 2 });
    sim.stepUntil(() => sim.view.rally === 1);

    const { x, y } = ballOf(sim, Velocity);
    expect(math.atan2(y, x)).toBeCloseTo(share * STEEPEST);
    expect(sim.sounds.at(-1).sound).toBe('hit');
  });

  test.each([
    [600, 600 + BALL_SPEED.gain],
    [BALL_SPEED.top, BALL_SPEED.top],
  ])('turns a speed of %i into %i', async (speed, expected) => {
    const sim = await startMatch();
    shoot(sim, { speed });
    sim.stepUntil(() => sim.view.rally === 1);
    expect(ballOf(sim, Velocity).x).toBeCloseTo(expected);
  });
});

describe('scoring', () => {
  test('a miss gives the other side a point, and the loser the serve', async () => {
    const sim = await startMatch();
    shoot(sim, { y: 200 });
    sim.step(30);

    expect(sim.view.score).toEqual({ left: 0, right: 1 });
    expect([isServing(sim), ballOf(sim, Ball).owner]).toEqual([true, 'left']);
    expect(sim.sounds.at(-1).sound).toBe('goal');
  });

  test('the seventh point wins, and a rematch starts from nothing', async () => {
    const sim = await startMatch();
    sim.world.resource(Match).score.right = 6;
    shoot(sim, { y: 200 });
    expect(sim.step(600).view).toMatchObject({ screen: 'over', winner: 'right', score: { right: 7 } });
    expect(sim.sounds.at(-1).sound).toBe('lose');

    sim.press('Enter').step();
    expect(sim.view).toMatchObject({ screen: 'playing', winner: null, score: { left: 0, right: 0 } });
  });

  test('the rally behind the title is silent and counts for nothing', async () => {
    const sim = await simulate(game);
    sim.stepUntil(() => sim.view.rally > 2).stepUntil(() => isServing(sim));
    expect(sim.view).toMatchObject({ screen: 'title', score: { left: 0, right: 0 } });
    expect(sim.sounds).toEqual([]);
  });
});

describe('steering', () => {
  const inputs = {
    keys: (sim) => sim.hold('KeyW', 'ArrowDown'),
    gamepads: (sim) => sim.gamepad('LeftY', 1, 0).gamepad('LeftY', -1, 1),
    fingers: (sim) => sim.touch({ x: -300, y: 200 }, 0).touch({ x: 300, y: -200 }, 1),
  };

  test.each(Object.keys(inputs))('two players each have their own %s', async (kind) => {
    const sim = await startMatch({ players: 2 });
    inputs[kind](sim).step(20);
    expect(paddleY(sim, 'left')).toBeGreaterThan(150);
    expect(paddleY(sim, 'right')).toBeLessThan(-150);
  });

  test('a mouse steers while it moves, and then leaves the paddle to the keys', async () => {
    const sim = await startMatch();
    expect(paddleY(sim.movePointer({ x: 300, y: 150 }).step(30), 'left')).toBeCloseTo(150, 0);
    expect(paddleY(sim.hold('ArrowDown').step(20).release('ArrowDown').step(30), 'left')).toBeLessThan(0);
  });
});

test('whatever a paddle does to it, the ball stays between the walls and play goes on', async () => {
  const sim = await startMatch({ players: 2 });
  const start = sim.snapshot();
  const between = (min, max) => fc.integer({ min, max });
  const shots = fc.record({
    x: fc.constant(-480),
    y: between(-305, 305),
    speed: between(BALL_SPEED.serve, BALL_SPEED.top),
    angle: between(-52, 52).map(math.radians),
  });
  fc.assert(
    fc.property(shots, fc.array(between(-320, 320), { minLength: 6, maxLength: 6 }), (shot, swipes) => {
      shoot(sim.restore(start), shot);
      for (let tick = 0; tick < 36; tick++) {
        sim.movePointer({ x: -300, y: swipes[Math.floor(tick / 6)] }).step();
        expect(Math.abs(ballOf(sim, Transform).y)).toBeLessThan(COURT.height / 2 - BALL_RADIUS + 0.5);
      }
      if (!isServing(sim)) expect(ballOf(sim, Velocity).x).toBeGreaterThan(300);
    }),
    { numRuns: 80 },
  );
});
