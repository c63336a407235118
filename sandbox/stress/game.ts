import { Sprite, Transform, type World, component, defineGame, f32, pixels } from 'tandem-engine';
import { HEIGHT, MAX_SPEED, SPRITE_SIZE, WIDTH, textureBytes } from './scene';

const Bouncer = component('Bouncer', { speedX: f32(), speedY: f32() });

function bounce(world: World): void {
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

export default defineGame({
  params: { sprites: 10_000, textures: 8 },
  capacity: ({ sprites }) => sprites + 1,
  assets: ({ textures }) =>
    Object.fromEntries(
      Array.from({ length: textures }, (_, index) => [
        `texture ${index}`,
        pixels({ width: SPRITE_SIZE, height: SPRITE_SIZE, data: textureBytes(index) }),
      ]),
    ),
  setup(world, { sprites, textures }) {
    const spread = (size: number): number => world.random.range(-size, size);
    for (let i = 0; i < sprites; i++) {
      world.spawn(
        Transform({ x: spread(WIDTH / 2), y: spread(HEIGHT / 2) }),
        Sprite({ image: `texture ${i % textures}` }),
        Bouncer({ speedX: spread(MAX_SPEED), speedY: spread(MAX_SPEED) }),
      );
    }
  },
  systems: [bounce],
});
