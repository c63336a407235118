import { worldPose } from 'tandem-engine';
import { Image, widget } from 'tandem-engine/ui';
import { expect, test } from 'vitest';
import { begin, click, press } from '../../tests/support/dungeon';
import { between } from './rules/places';
import { Door, Hero, thingsOf } from './rules/state';

test('the opening can be skipped, but not the choice in it, and the bag can be sorted and used', async () => {
  const sim = await begin();
  const { world, local } = sim;
  expect(sim.view.page).toBe('hud');
  expect(
    world
      .query(Door)
      .map((door) => world.get(door, Door).key)
      .sort(),
  ).toEqual(['goldKey', 'silverKey']);

  world.set(world.single(Hero), Hero, { health: 1 });
  press(sim, 'KeyI');
  expect(world.timeScale).toBe(0);
  sim
    .drag(
      local.children(widget(local, '0')).find((child) => local.has(child, Image)),
      widget(local, '5'),
    )
    .step(6);
  expect(sim.view.bag).toEqual([null, 'potion', null, null, null, 'potion', null, null]);
  expect(click(sim, '5').view.bag.filter(Boolean)).toEqual(['potion']);
  expect(world.get(world.single(Hero), Hero).health).toBe(4);
});

test('a skeleton comes round a wall', async () => {
  const sim = await begin();
  const { world } = sim;
  const hero = world.single(Hero);
  // In the crypt, just east of the wall that has a skeleton to its west.
  world.teleport(hero, { x: 200, y: -312 });
  const [skeleton] = thingsOf(world, 'skeleton').sort(
    (a, b) => between(world, hero, a).distance - between(world, hero, b).distance,
  );
  expect(worldPose(world, skeleton)).toMatchObject({ x: 136, y: -312 });
  sim.stepUntil(() => worldPose(world, skeleton).x > 184, 180);
  expect(Math.abs(worldPose(world, skeleton).y + 312)).toBeGreaterThan(8);
});
