import { simulate } from 'tandem-engine/testing';
import { widget } from 'tandem-engine/ui';
import { expect, test } from 'vitest';
import game, { Item } from './game';

test('an item that is carried onto another changes places with it', async () => {
  const sim = await simulate(game);
  const { world } = sim;
  const kindIn = (id: string) =>
    world.get(
      world.children(widget(world, id)).find((e) => world.has(e, Item))!,
      Item,
    ).kind;
  for (const key of ['Enter', 'ArrowRight', 'Enter'] as const) sim.press(key).step();
  expect([kindIn('bag 0'), kindIn('bag 1')]).toEqual([2, 1]);
});
