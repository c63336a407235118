import { Layer, Rectangle, Transform } from 'tandem-engine';
import { goToScene, scenes } from 'tandem-engine/scenes';
import { expect, test } from 'vitest';
import { launch, look } from '../support/stage';

test('a fade covers the world and the interface alike', async () => {
  const fill = (color) => (world) => {
    world.spawn(Rectangle({ width: 200, height: 200, color }));
    world.spawn(Layer({ name: 'ui' }), Transform({ z: 500 }), Rectangle({ width: 20, height: 20, color }));
  };
  const list = {
    a: { enter: fill('#c80000'), systems: [(world) => goToScene(world, 'b')] },
    b: { enter: fill('#00c800') },
  };
  const app = await launch({ capacity: 16, plugins: [scenes(list, { fade: 2 / 60 })] });
  for (const color of [
    [100, 0, 0],
    [0, 0, 0],
    [0, 100, 0],
    [0, 200, 0],
  ]) {
    await app.step(1);
    expect(look(app).colors()).toEqual([color.join()]);
  }
});
