import { DropZone, Pointable } from 'tandem-engine/pointing';
import { simulate } from 'tandem-engine/testing';
import { widget } from 'tandem-engine/ui';
import { expect, test } from 'vitest';
import { Card } from './card';
import game from './game';
import { Table, canPlay } from './rules';

test('cards are played by drag and by click, undone to the deal, and replayed', async () => {
  const sim = (await simulate(game)).step(40);
  const { world } = sim;
  const table = world.resource(Table);
  const dealt = structuredClone(table.piles);
  const free = (fits) =>
    world
      .query(Card)
      .filter(
        (e) => world.get(e, Pointable).enabled && canPlay(table.piles, world.get(e, Card).number) === fits,
      );

  sim.drag(free(false)[0], world.single(DropZone)).step(30);
  expect(table.piles).toEqual(dealt);
  sim.drag(free(true)[0], world.single(DropZone)).step(30);
  sim.click(free(true)[0]).step(30);
  expect(table.piles.waste).toHaveLength(3);
  sim.click(widget(world, 'undo')).step().press('KeyZ').step();
  expect(table.piles).toEqual(dealt);

  const replay = await simulate(game, { replay: await sim.saveReplay() });
  expect((await replay.play()).hash()).toBe(sim.hash());
});
