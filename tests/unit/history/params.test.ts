import { defineGame, pixels } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';

test.each([
  ['assets', ({ side }) => ({ blank: pixels({ width: side, height: 1, data: new Uint8Array(side * 4) }) })],
  ['capacity', ({ side }) => side * 100],
])('a replay opens though the default parameters would give no valid %s', async (option, derive) => {
  const game = defineGame({ params: { side: 0 }, [option]: derive });
  const played = (await simulate(game, { params: { side: 2 } })).step(3);
  const again = await simulate(game, { replay: await played.saveReplay() });
  await again.play();
  expect(again.hash()).toBe(played.hash());
});
