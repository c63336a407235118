import { readFileSync } from 'node:fs';
import {
  Collider,
  Transform,
  Velocity,
  collidersAt,
  contactsEnded,
  contactsStarted,
  isTouching,
} from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { MapSolid } from 'tandem-engine/tiled';
import { expect, it } from 'vitest';
import game from '../../fixtures/collision/game.js';

const shapesIn = (world) =>
  world
    .query(MapSolid)
    .map((e) => JSON.stringify([MapSolid, Transform, Collider].map((type) => world.get(e, type))))
    .sort();

it('plays on from a save whose polygons are outlines, as a new game does', async () => {
  const [sim, fresh] = [await simulate(game), await simulate(game)];
  await sim.load(readFileSync(new URL('../../fixtures/collision/v1-map.save', import.meta.url)));
  const { world } = sim;
  const hero = world.single(Velocity);
  expect([world.tick, isTouching(world, hero)]).toEqual([30, true]);

  // Over the border of a chunk, and up the ramp.
  for (let tick = 30; tick < 105; tick++) {
    sim.step();
    expect([...contactsStarted(world, hero), ...contactsEnded(world, hero)]).toEqual([]);
  }
  fresh.step(105);
  expect(world.get(hero, Transform)).toEqual(fresh.world.get(fresh.world.single(Velocity), Transform));
  expect(world.get(hero, Transform).y).toBeCloseTo(7);
  expect(collidersAt(world, { x: 125, y: 65 })).toHaveLength(1);
  // The crate that the game despawned stays away.
  expect(shapesIn(world)).toEqual(shapesIn(fresh.world));
});
