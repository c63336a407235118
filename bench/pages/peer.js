// What the peers' pages share, so that they move the scene of sandbox/stress in the same way.
import { HEIGHT, MAX_SPEED, WIDTH } from '../../sandbox/stress/scene.ts';

export const count = (name) => Number(new URLSearchParams(location.search).get(name));

export const between = (least, most) => least + Math.random() * (most - least);

/** A random place on the canvas, from its corner, and a random speed. */
export function bouncer() {
  const speed = () => between(-MAX_SPEED, MAX_SPEED);
  return { x: between(0, WIDTH), y: between(0, HEIGHT), speedX: speed(), speedY: speed() };
}

export function bounce(body, dt) {
  body.x += body.speedX * dt;
  body.y += body.speedY * dt;
  if (body.speedX > 0 ? body.x > WIDTH : body.x < 0) body.speedX = -body.speedX;
  if (body.speedY > 0 ? body.y > HEIGHT : body.y < 0) body.speedY = -body.speedY;
}

export function countFrame() {
  if (!window.app) document.body.dataset.state = 'ready';
  window.app ??= { stats: { frames: 0 } };
  window.app.stats.frames++;
}
