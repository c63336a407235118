import { Camera, Collider, Transform } from 'tandem-engine';
import { expect, it } from 'vitest';
import { markWorld } from '../../src/devtools/inspector/worker/marks';
import { arena, near } from './collision-support';

it("outlines a polygon in the inspector, with its entity's pose", async () => {
  const { world } = await arena();
  world.spawn(Camera({ width: 200, height: 100 }));
  world.spawn(
    Transform({ x: 10, scaleX: 2 }),
    Collider({
      points: [
        [0, 0],
        [20, 0],
        [20, 30],
      ],
    }),
  );
  const { outlines } = markWorld(world, { width: 200, height: 100, pixelRatio: 1 }, true, null);
  expect(outlines).toEqual([{ sensor: false, points: [near(110, 50), near(150, 50), near(150, 20)] }]);
});
