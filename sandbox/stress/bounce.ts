import { type SpawnPart, Transform, type World, component, f32 } from 'tandem-engine';
import { HEIGHT, MAX_SPEED, WIDTH } from './scene';

const Bouncer = component('Bouncer', { speedX: f32(), speedY: f32() });

/** A random place on the canvas, and a random speed. */
export function bouncing(world: World): SpawnPart[] {
  const spread = (size: number): number => world.random.range(-size, size);
  return [
    Transform({ x: spread(WIDTH / 2), y: spread(HEIGHT / 2) }),
    Bouncer({ speedX: spread(MAX_SPEED), speedY: spread(MAX_SPEED) }),
  ];
}

export function bounce(world: World): void {
  const { x, y } = world.columns(Transform);
  const { speedX, speedY } = world.columns(Bouncer);
  const { dt } = world;
  const entities = world.query(Transform, Bouncer);
  for (let i = 0; i < entities.length; i++) {
    const e = entities[i];
    x[e] += speedX[e] * dt;
    y[e] += speedY[e] * dt;
    if (Math.abs(x[e]) > WIDTH / 2 && x[e] * speedX[e] > 0) speedX[e] = -speedX[e];
    if (Math.abs(y[e]) > HEIGHT / 2 && y[e] * speedY[e] > 0) speedY[e] = -speedY[e];
  }
}
