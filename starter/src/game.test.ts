import { Collider, Transform } from 'tandem-engine';
import { checkDeterminism, simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import game, { Rock, Round, Ship, Star } from './game';

const onTheShip = [Transform({ y: -220 }), Collider({ radius: 20 })];

test('the keys and a finger steer the ship', async () => {
  const sim = await simulate(game);
  const shipX = () => sim.world.get(sim.world.single(Ship), Transform).x;
  sim.hold('ArrowRight').step(30).release('ArrowRight');
  expect(shipX()).toBeGreaterThan(0);
  sim.touch({ x: -100, y: 0 }).step(120);
  expect(shipX()).toBeCloseTo(-100, 0);
});

test('catching a star scores', async () => {
  const sim = await simulate(game);
  const star = sim.world.spawn(Star, ...onTheShip);
  sim.step(2);
  expect(sim.world.resource(Round).stars).toBe(1);
  expect(sim.world.isAlive(star)).toBe(false);
});

test('the last life ends the round, and Space starts another', async () => {
  const sim = await simulate(game);
  sim.world.resource(Round).lives = 1;
  sim.world.spawn(Rock, ...onTheShip);
  expect(sim.step(2).world.resource(Round).lives).toBe(0);
  expect(sim.press('Space').step().world.resource(Round).lives).toBeGreaterThan(0);
});

test('all state is in the world', () => checkDeterminism(game, { ticks: 120 }), 60_000);
