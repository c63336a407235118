import { Sprite, Transform, defineGame, image } from 'tandem-engine';

function drift(world) {
  const { x } = world.columns(Transform);
  for (const e of world.query(Sprite)) x[e] += 30 * world.dt;
}

export default defineGame({
  assets: { star: image(new URL('../../../sandbox/pong/assets/star.png', import.meta.url)) },
  setup: (world) => world.spawn(Sprite({ image: 'star' })),
  systems: [drift],
});
