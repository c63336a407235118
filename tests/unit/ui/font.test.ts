import { defineGame, font, measureText } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { Anchor, Label, LayoutSize, Theme, ui } from 'tandem-engine/ui';
import { expect, test } from 'vitest';
import { FILES, bytesOf } from '../../support/text-fonts';

const game = (options) =>
  defineGame({
    assets: { title: font(bytesOf(FILES.orbitron)) },
    plugins: [ui(options)],
    setup: (world) => world.spawn(Label({ text: 'Play' }), Anchor),
  });
const widthOf = ({ world }) => world.get(world.single(Label), LayoutSize).width;

test('with a font of its own, the UI is set in that and loads no other', async () => {
  const sim = (await simulate(game({ font: 'title' }))).step();
  const { width } = measureText(sim.world, { text: 'Play', font: 'title', size: 18 });
  expect(widthOf(sim)).toBeCloseTo(width, 0);
  expect(sim.world.assets.declared.map(([name]) => name)).toEqual(['title']);
});

test('a save from before the game had that font takes it', async () => {
  const before = (await simulate(game())).step();
  const after = (await simulate(game({ font: 'title' }))).step();
  const expected = widthOf(after);
  await after.load(await before.save());
  expect([after.step().world.resource(Theme).font, widthOf(after)]).toEqual(['title', expected]);
  expect(widthOf(before)).not.toBeCloseTo(expected, 0);
});
