import { readFileSync } from 'node:fs';
import { Transform } from 'tandem-engine';
import { Character, bodyContactsOf } from 'tandem-engine/physics';
import { simulate } from 'tandem-engine/testing';
import { setTile } from 'tandem-engine/tiled';
import { MapBody } from 'tandem-engine/tiled/physics';
import { expect, test } from 'vitest';
import game, { Bob, Crate, Diary } from '../../fixtures/formats/physics-game';

const fixture = (name) => readFileSync(new URL(`../../fixtures/formats/${name}`, import.meta.url));

test('a version 1 save plays on with its bodies, joints, characters, map and contacts', async () => {
  const sim = await (await simulate(game)).load(fixture('v1-physics.save'));
  const { world } = sim;
  const at = (component) => world.get(world.single(component), Transform);
  expect(world.resource(Diary).text).toBe('++water');
  expect(bodyContactsOf(world, world.single(Character))).toHaveLength(2);

  // This replaces the floor that the saved contacts name.
  setTile(sim.step(10).world, world.single(MapBody), 0, 1, null);
  const swing = Array.from({ length: 80 }, () => sim.step() && at(Bob));
  for (const { x, y } of swing) expect(Math.hypot(x - 200, y - 100)).toBeCloseTo(50, 0);
  expect(Math.max(...swing.map(({ x }) => x)) - Math.min(...swing.map(({ x }) => x))).toBeGreaterThan(90);
  expect(at(Character).x).toBeCloseTo(190, 1);
  expect(at(Crate)).toMatchObject({ x: expect.closeTo(290, 0), y: expect.closeTo(-8, 0) });
  expect(world.resource(Diary).text).toBe('++water-water');
});

test('a version 1 replay opens, and plays to its end', async () => {
  const { world } = await (
    await simulate(game, { replay: fixture('v1-physics.replay') })
  ).play({ verify: false });
  expect(world.tick).toBe(90);
  expect(world.get(world.single(Character), Transform).x).toBeCloseTo(100, 1);
});
