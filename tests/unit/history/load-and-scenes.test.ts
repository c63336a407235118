import { defineGame } from 'tandem-engine';
import { goToScene, scenes } from 'tandem-engine/scenes';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';

test('a scene that enters just after a load hashes as it does without one', async () => {
  const game = defineGame({
    plugins: [scenes({ first: {}, second: {} })],
    systems: [(world) => world.tick === 5 && goToScene(world, 'second')],
  });
  for (const savedAt of [4, 5]) {
    const unbroken = (await simulate(game)).step(savedAt);
    const loaded = await (await simulate(game)).load(await unbroken.save());
    for (let i = 0; i < 3; i++) expect(loaded.step().hash()).toBe(unbroken.step().hash());
  }
});
