import { readFileSync } from 'node:fs';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import game from './game';

test("a replay of 0.1.0's pong opens, and says why it plays differently", async () => {
  const replay = readFileSync(new URL('../../tests/fixtures/formats/v1-pong.replay', import.meta.url));
  const sim = await simulate(game, { replay });
  await expect(sim.play()).rejects.toThrow('the engine, from version 0.1.0');
  expect((await sim.play({ verify: false })).world.tick).toBe(330);
});
