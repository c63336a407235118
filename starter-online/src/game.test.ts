import { Collider, Transform } from 'tandem-engine';
import { checkDeterminism, simulate, simulateMatch } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import game from './game';
import { Round, Ship, Star } from './state';

test('catching a star scores', async () => {
  const sim = await simulate(game);
  const { world } = sim.step();
  const { x, y } = world.get(world.single(Ship), Transform);
  world.spawn(Star, Transform({ x, y }), Collider({ radius: 20 }));
  expect(sim.step(2).world.resource(Round).stars).toBe(1);
});

test("each player sees the other's ship move, over a slow network", async () => {
  const match = await simulateMatch(game, { players: 2, roundTrip: 150 });
  const [first, second] = match.clients;
  first.hold('ArrowLeft');
  second.hold('ArrowRight');
  await match.step(120);
  for (const { world } of match.clients) {
    expect(world.query(Ship).map((ship) => world.get(ship, Transform).x)).toEqual([-208, 208]);
  }
}, 60_000);

test('all state is in the world', () => checkDeterminism(game, { ticks: 120 }), 60_000);
