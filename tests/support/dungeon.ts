import { worldPose } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { widget } from 'tandem-engine/ui';
import { expect } from 'vitest';
import game from '../../sandbox/dungeon/game';
import { Hero } from '../../sandbox/dungeon/rules/state';

export const click = (sim, ...ids) => ids.reduce((_, id) => sim.click(widget(sim.local, id)).step(2), sim);
export const press = (sim, ...keys) => keys.reduce((_, key) => sim.press(key).step(2), sim);
export const placeOf = ({ world }, player = 0) =>
  worldPose(
    world,
    world.query(Hero).find((hero) => world.get(hero, Hero).player === player),
  );

/** Skips the opening, and takes the potions. */
export async function begin(mode = 'onePlayer', options = {}) {
  const sim = click((await simulate(game, options)).step(), mode);
  press(sim, 'Escape', 'Escape');
  expect(sim.view).toMatchObject({ page: 'talk', line: 'gift' });
  return press(click(sim, '1', '1'), 'Escape');
}
