import { Camera, Transform } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { expect, test } from 'vitest';
import game from '../game';
import { Ball, paddleOf } from '../rules/state';

const projectionOf = ({ local }) => local.get(local.single(Camera), Camera).projection;

test('V swings the camera to the table and back, and the match is the same', async () => {
  const play = async (...keys) => {
    const sim = await simulate(game);
    sim
      .press('Enter')
      .step(100)
      .press(...keys)
      .step(1500);
    return sim;
  };
  const [flat, table] = [await play(), await play('KeyV')];
  const stateOf = ({ world, view }) => [view, world.get(world.single(Ball), Transform)];
  expect(flat.view.score.left + flat.view.score.right).toBeGreaterThan(0);
  expect(stateOf(table)).toEqual(stateOf(flat));
  expect([flat, table].map(projectionOf)).toEqual(['orthographic', 'perspective']);
  expect(projectionOf(table.press('KeyV').step(60))).toBe('orthographic');
});

test('on the table, the paddle still goes to where the pointer is', async () => {
  const sim = await simulate(game);
  sim.press('Enter', 'KeyV').step(60).movePointer({ x: -400, y: 150 }).step(30);
  expect(projectionOf(sim)).toBe('perspective');
  expect(sim.world.get(paddleOf(sim.world, 'left'), Transform).y).toBeCloseTo(150, 0);
});
