import { Text, Transform } from 'tandem-engine';
import { simulate, simulateMatch } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import game from './game';
import { Car, FLOOR_RADIUS, carOf } from './rules';

test('whoever is pushed off gives a point to the one who pushed', async () => {
  const sim = await simulate(game);
  sim.local.addPlayer({ keyboard: false });
  const { world } = sim.step(2);
  const [pusher, victim] = [carOf(world, 0), carOf(world, 1)];
  world.teleport(pusher, { x: FLOOR_RADIUS - 120, y: 0 });
  world.teleport(victim, { x: FLOOR_RADIUS - 40, y: 0 });
  sim.hold('KeyD').press('Space').step(8).release('KeyD').step(40);
  expect([pusher, victim].map((car) => world.get(car, Car).score)).toEqual([1, 0]);
});

test('somebody who joins in mid-match gets a car, and sees the others where they are', async () => {
  const match = await simulateMatch(game, { players: 2, roundTrip: 100 });
  match.clients[0].hold('KeyW');
  await match.step(20);
  match.clients[0].release('KeyW');
  const late = await match.join({ name: 'Late' });
  await match.step(150);
  const names = ({ local }) => local.query(Car).map((car) => local.get(local.children(car)[0], Text).text);
  expect(names(match.clients[1])).toContain('Late');
  expect(names(late)).toEqual(['Player 1', 'Player 2', 'You']);
  const placeIn = (world) => world.get(carOf(world, 0), Transform);
  expect(placeIn(late.world).y).toBeCloseTo(placeIn(match.world).y, -1);
  expect(match.clients.flatMap(({ desyncs }) => desyncs)).toEqual([]);
});
