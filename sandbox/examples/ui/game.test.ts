import { simulate } from 'tandem-engine/testing';
import { widget } from 'tandem-engine/ui';
import { expect, test } from 'vitest';
import game from './game';

test('each slider sets the volume of its own group', async () => {
  const sim = await simulate(game);
  for (const key of ['ArrowLeft', 'ArrowDown', 'ArrowLeft', 'ArrowLeft']) sim.press(key).step();
  sim.click(widget(sim.world, 'play')).step().press('Space').step();
  expect([sim.loops[0].volume, sim.sounds[0].volume]).toEqual([0.5 * 0.95, 0.9]);
});

test('a visit to the menu goes on the same from a snapshot of any of its ticks', async () => {
  const list = { x: -100, y: 0, space: 'screen' };
  const keys = [...Array(5).fill('ArrowDown'), 'Enter', 'KeyQ', 'Escape', 'KeyQ'];
  const acts = [
    (sim) => sim.touch(list),
    (sim) => sim.touch({ ...list, y: 90 }),
    (sim) => sim.lift(),
    ...keys.map((key) => (sim) => sim.press(key)),
  ];
  const [sim, other] = [await simulate(game), await simulate(game)];
  const ticks = acts.map((act) => ({ act, before: sim.snapshot(), after: act(sim).step().hash() }));
  expect(sim.world.input.binding('move').negative).toEqual(['KeyQ']);
  for (const { act, before, after } of ticks.reverse())
    expect(act(other.restore(before)).step().hash()).toBe(after);
});
