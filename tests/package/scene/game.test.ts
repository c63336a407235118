import { Sprite, Transform } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import game from './game';

test('the sprite slides 60 units a second', async () => {
  const { world } = (await simulate(game)).hold('ArrowRight').step(60);
  expect(world.get(world.single(Sprite), Transform).x).toBeCloseTo(-40);
});
