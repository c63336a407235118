import { Circle, Sprite, Transform, Visibility, type World, childOf, math, tag } from 'tandem-engine';
import { assets } from '../assets';
import { SERVE_TIME } from '../rules/ball';
import { BALL_RADIUS, PADDLE } from '../rules/court';
import { Ball, BallHit, Match, Paddle, Serving } from '../rules/state';
import { COLORS } from '../theme';

const BallGlow = tag('BallGlow');
const ServeRing = tag('ServeRing');

/** Gives the rules' paddles and ball their looks, which stay at this machine. */
export function dressActors(world: World): void {
  for (const paddle of world.query(Paddle)) {
    const tint = COLORS[world.get(paddle, Paddle).side];
    world.add(paddle, Sprite({ image: assets.paddle, width: PADDLE.width, height: PADDLE.height, tint }));
    world.spawn(
      childOf(paddle),
      Transform({ z: -1 }),
      Sprite({ image: assets.glow, width: 170, height: 290, tint: `${tint}b0`, blend: 'additive' }),
    );
  }
  const ball = world.single(Ball);
  world.add(ball, Circle({ radius: BALL_RADIUS }), Visibility);
  world.spawn(
    childOf(ball),
    BallGlow,
    Transform({ z: -1 }),
    Sprite({ image: assets.glow, width: 130, blend: 'additive' }),
  );
  world.spawn(childOf(ball), ServeRing, Circle({ color: 'transparent', outline: 2 }), Visibility);
}

export function flashPaddles(world: World): void {
  for (const paddle of world.query(Paddle)) {
    const hit = world.events(BallHit).some(({ side }) => side === world.get(paddle, Paddle).side);
    const flash = hit ? 1 : math.damp(world.get(paddle, Sprite).flash, 0, 9, world.dt);
    // Only the sprite swells. Scaling the entity would also change its collider.
    world.set(paddle, Sprite, { flash, width: PADDLE.width * (1 + flash * 0.3) });
  }
}

/** A ring closes on the ball as the time to serve runs out. */
export function showServe(world: World): void {
  const [ball, ring] = [world.single(Ball), world.single(ServeRing)];
  const color = COLORS[world.get(ball, Ball).owner];
  const waited = world.has(ball, Serving) ? world.get(ball, Serving).waited / SERVE_TIME.latest : 1;
  world.set(ball, Visibility, { visible: world.resource(Match).screen !== 'over' });
  world.set(world.single(BallGlow), Sprite, { tint: color });
  world.set(ring, Circle, { radius: math.lerp(46, BALL_RADIUS, waited), outlineColor: color });
  world.set(ring, Visibility, { visible: waited < 1, opacity: Math.min(waited * 5, 0.8) });
}
