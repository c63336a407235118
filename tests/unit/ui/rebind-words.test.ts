import { Text, childOf, defineGame } from 'tandem-engine';
import { Translated, languages, setLanguage } from 'tandem-engine/language';
import { simulate } from 'tandem-engine/testing';
import { Menu, Rebind, RebindWords, ui } from 'tandem-engine/ui';
import { expect, test } from 'vitest';

const gameWith = (...parts) =>
  defineGame({
    actions: { jump: ['Space'], duck: ['KeyC'] },
    plugins: [ui(), languages({ messages: { de: { press: 'Taste?' }, it: { press: 'Tasto?' } } })],
    setup(world) {
      const menu = childOf(world.spawn(Menu));
      for (const fields of [{ action: 'jump' }, { action: 'duck' }, { action: 'jump', device: 'gamepad' }])
        world.spawn(menu, Rebind(fields), ...parts);
    },
  });
const shown = ({ world }) => world.query(Text).flatMap((part) => world.get(part, Text).text || []);

test.each([
  ['English by default', [], ['Space', 'C', 'None'], 'Press a key'],
  [
    'English for what is left out',
    [RebindWords({ unbound: 'Keine' })],
    ['Space', 'C', 'Keine'],
    'Press a key',
  ],
  [
    'the game’s words',
    [RebindWords({ prompt: 'Los', names: { Space: 'Leer' } })],
    ['Leer', 'C', 'None'],
    'Los',
  ],
])('a Rebind shows %s', async (_, parts, atRest, prompt) => {
  const sim = (await simulate(gameWith(...parts))).step();
  expect(shown(sim)).toEqual(atRest);
  expect(shown(sim.press('Enter').step())[0]).toBe(prompt);
});

test('its prompt follows the language', async () => {
  const translated = Translated({ fields: { 'RebindWords.prompt': { key: 'press' } } });
  const sim = (await simulate(gameWith(RebindWords, translated))).step().press('Enter').step();
  expect(shown(sim)[0]).toBe('Taste?');
  setLanguage(sim.world, 'it');
  expect(shown(sim.step())[0]).toBe('Tasto?');
});
