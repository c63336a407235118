import { expect, it } from 'vitest';
import { Camera } from 'tandem-engine';
import { Walker, lookAt, worldPosition } from 'tandem-engine/3d';
import { simulate } from 'tandem-engine/testing';
import game from './game';
import { TERRACE_HEIGHT } from './grounds';

it('can be walked past the fountain, up the steps, down the ramp and up the hill', async () => {
  const sim = await simulate(game);
  const { world } = sim;
  const [camera, body] = [world.single(Camera), world.single(Walker)];
  let ticksInAir = 0;
  /** Returns the height at which it arrives. */
  const walkTo = (x: number, z: number) => {
    sim.stepUntil(() => {
      lookAt(world, camera, [x, 2, z]);
      ticksInAir += Number(!world.get(body, Walker).grounded);
      const [atX, , atZ] = worldPosition(world, body);
      return Math.hypot(atX - x, atZ - z) < 0.2;
    }, 600);
    return worldPosition(world, body)[1];
  };
  sim.step(5).hold('KeyW', 'ShiftLeft');

  walkTo(2.4, 0);
  expect(sim.loops[0].volume).toBeGreaterThan(0.9);
  expect(sim.loops[0].pan).toBeLessThan(-0.8);
  walkTo(0, -7);
  expect(walkTo(0, -13)).toBeCloseTo(TERRACE_HEIGHT, 2);
  walkTo(8, -15);
  expect(Math.abs(walkTo(12.5, -15) - TERRACE_HEIGHT / 2)).toBeLessThan(0.08);
  expect(walkTo(17.5, -15)).toBeCloseTo(0, 2);
  walkTo(10.5, -20);
  walkTo(10.5, -24);
  walkTo(-9, -24.5);
  expect(walkTo(-17, -38)).toBeGreaterThan(3.5);
  expect(sim.loops[0].volume).toBe(0);
  expect(ticksInAir).toBe(0);
});
