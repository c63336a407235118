import { contactsStarted } from 'tandem-engine';
import { describe, expect, it } from 'vitest';
import { arena, near } from './collision-support';

describe.each([
  ['a circle', { radius: 5 }],
  ['a box', { width: 10, height: 10 }],
])('%s', (_, shape) => {
  it('bounces off a paddle at 100 paddle widths a step, with an enter and an exit', async () => {
    const { sim, world, spawn, at, speed, exits } = await arena();
    const paddle = spawn({ x: 310, width: 10, height: 80 });
    const ball = spawn({ ...shape, y: 7, vx: 1000, response: 'bounce' });
    sim.step();
    expect([...at(ball), ...speed(ball)]).toEqual(near(-400, 7, -1000, 0));
    const [x, y] = near(305, 7);
    expect([...contactsStarted(world, ball)]).toEqual([
      { entity: ball, other: paddle, x, y, normalX: -1, normalY: 0 },
    ]);
    expect(exits()).toEqual([[paddle, ball]]);
  });

  it('passes a corner diagonally without touching it', async () => {
    const { sim, spawn, at, enters } = await arena();
    spawn({ x: 100, y: 79, width: 10, height: 10 });
    const ball = spawn({ ...shape, vx: 200, vy: 200, response: 'bounce' });
    sim.step();
    expect(at(ball)).toEqual([200, 200]);
    expect(enters()).toEqual([]);
  });

  it('meets a wall and then a paddle in one step', async () => {
    const { sim, world, spawn, at, speed } = await arena();
    const paddle = spawn({ x: 160, y: 50, width: 10, height: 30 });
    const wall = spawn({ y: 110, width: 1000, height: 10 });
    const ball = spawn({ ...shape, vx: 200, vy: 200, response: 'bounce' });
    sim.step();
    expect([...at(ball), ...speed(ball)]).toEqual(near(100, 0, -200, -200));
    expect([...contactsStarted(world, ball)].map(({ other }) => other)).toEqual([wall, paddle]);
  });
});
