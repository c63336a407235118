import { Transform, Velocity, data, defineGame, event, resource, tag } from 'tandem-engine';
import { simulate } from 'tandem-engine/testing';
import { describe, expect, test, vi } from 'vitest';
import { smallSim } from '../ecs/small-world';

describe('plugins', () => {
  const logging = (log, name, label = name, plugins = []) => ({
    name,
    plugins,
    setup: () => log.push(`setup ${label}`),
    systems: [() => log.push(label)],
  });

  test('come once each, after those they need and before the game', async () => {
    const log = [];
    const base = logging(log, 'base');
    const plugins = [logging(log, 'a', 'a', [base]), logging(log, 'b', 'b', [base])];
    (await smallSim({ plugins, setup: () => log.push('setup'), systems: [() => log.push('game')] })).step();
    expect(log.join()).toBe('setup base,setup a,setup b,setup,base,a,b,game');
  });

  test("use the game's own copy, however deeply another needs it", async () => {
    const log = [];
    const outer = { name: 'outer', plugins: [{ name: 'inner', plugins: [logging(log, 'base', 'default')] }] };
    await smallSim({ plugins: [outer, logging(log, 'base', 'configured')] });
    expect(log).toEqual(['setup configured']);
  });

  test('bring actions that the game can rebind', async () => {
    const plugins = [{ name: 'walker', actions: { jump: ['Space'], duck: ['KeyS'] } }];
    const { input } = (await smallSim({ plugins, actions: { jump: ['KeyW'] } }))
      .hold('Space', 'KeyS')
      .step().world;
    expect([input.isDown('jump'), input.isDown('duck')]).toEqual([false, true]);
  });
});

describe('options', () => {
  test('parameters reach setup and capacity, over their defaults', async () => {
    const setup = vi.fn();
    const game = defineGame({ params: { size: 5, name: 'x' }, capacity: ({ size }) => size, setup });
    const { world } = await simulate(game, { params: { size: 9, name: undefined } });
    expect([world.capacity, setup.mock.calls[0][1]]).toEqual([9, { size: 9, name: 'x' }]);
  });

  test.each([
    [{ params: { size: 5 } }, { params: { szie: 1 } }, 'no parameter named "szie". Use one of: size'],
    [{ params: { size: 5 } }, { params: { size: '1' } }, 'Give a number'],
    [{ params: { size: 5 } }, { params: { size: null } }, 'Give a number'],
    [{ system: [] }, {}, 'no game option named "system"'],
    [{}, { sede: 1 }, 'no simulate option named "sede"'],
    [{}, { viewport: { w: 1 } }, 'no viewport option named "w"'],
    [{ capacity: 2 ** 22 }, {}, 'from 1 to 4194303'],
    [{ tickRate: 0 }, {}, '`tickRate` is 0'],
    [{ plugins: [function walker() {}] }, {}, 'Call its function'],
    [{ plugins: [{ name: 'walker', system: [] }] }, {}, 'no plugin option named "system"'],
  ])('that are wrong are explained (%#)', (game, options, message) =>
    expect(async () => smallSim(game, options)).rejects.toThrow(message),
  );

  test('the seed decides the random numbers', async () => {
    const first = async (seed) => (await smallSim({}, { seed })).world.random.next();
    expect(await first('a')).toBe(await first('a'));
    expect(await first('a')).not.toBe(await first('b'));
  });

  test('`only` runs one system on an empty world', async () => {
    const other = vi.fn();
    const sim = await smallSim(
      { setup: other, systems: [other] },
      { only: [(world) => world.spawn(tag('Mine'))] },
    );
    expect(sim.stepUntil((world) => world.entityCount === 4).world.tick).toBe(4);
    expect(other).not.toHaveBeenCalled();
    expect(() => sim.stepUntil(() => false, 3)).toThrow('within 3 ticks');
  });
});

describe('time', () => {
  const Ring = event('Ring');
  async function withRings(game = {}) {
    const rings = [];
    const listen = (world) => world.events(Ring).forEach((name) => rings.push(`${name}@${world.tick}`));
    const sim = await smallSim({ ...game, systems: [listen] });
    return { sim, rings, timers: sim.world.timers };
  }

  test('timers fire on the exact tick, by due time and then as they were set', async () => {
    const { sim, rings, timers } = await withRings();
    timers.after(1, Ring, 'b');
    timers.after(1, Ring, 'c');
    timers.after(0.999, Ring, 'a');
    timers.after(0, Ring, 'now');
    const repeating = timers.every(0.3, Ring, 'r');
    sim.step(45);
    expect(timers.remaining(repeating)).toBeCloseTo(0.15, 9);
    timers.cancel(repeating);
    sim.step(60);
    expect(rings).toEqual(['now@1', 'r@18', 'r@36', 'a@60', 'b@60', 'c@60']);
    expect(timers.remaining(repeating)).toBeNull();
  });

  test('a fast timer fires several times a tick, and does not drift', async () => {
    const sim = await smallSim({ tickRate: 1 });
    sim.world.timers.every(0.1, Ring);
    const counts = Array.from({ length: 7200 }, () => sim.step().world.events(Ring).length);
    expect(new Set(counts)).toEqual(new Set([10]));
  });

  test('the time scale slows motion and timers, and at 0 leaves ticks and input running', async () => {
    const { sim, rings, timers } = await withRings({ tickRate: 10, actions: { go: ['Space'] } });
    const { world } = sim;
    const e = world.spawn(Velocity({ x: 20 }));
    timers.after(1, Ring, 'timer');
    world.timeScale = 0.5;
    sim.step(10);
    world.timeScale = 0;
    sim.step(99).press('Space').send(Ring, 'page').step();
    expect([world.time, world.dt, world.unscaledDt, world.input.justPressed('go')]).toEqual([
      0.5,
      0,
      0.1,
      true,
    ]);
    world.timeScale = 1;
    sim.step(5);
    expect([world.get(e, Transform).x, rings]).toEqual([20, ['page@110', 'timer@115']]);
  });

  test('impossible times are refused', async () => {
    const { sim, timers } = await withRings();
    for (const bad of [-1, NaN, '1']) {
      expect(() => timers.after(bad, Ring)).toThrow('Give 0 or more');
      expect(() => timers.every(bad, Ring)).toThrow('Give 0.001 or more');
      expect(() => (sim.world.timeScale = bad)).toThrow('0 or above');
      expect(() => sim.step(bad)).toThrow('whole number of ticks');
    }
  });
});

describe('the page', () => {
  const Score = resource('Score', { points: 0, history: data([]) });
  const [Add, Total] = [event('Add'), event('Total')];
  function count(world) {
    const score = world.resource(Score);
    for (const points of world.events(Add)) {
      score.points += points;
      score.history.push(points);
      world.send(Total, score);
    }
  }

  test('exchanges messages and sees a view, all copies, which may be whole resources', async () => {
    const sim = await smallSim({ systems: [count], view: (world) => world.resource(Score) });
    const before = sim.view;
    sim.send(Add, 2).send(Add, 3).step(3);
    const totals = [
      { points: 2, history: [2] },
      { points: 5, history: [2, 3] },
    ];
    expect([before, sim.view, sim.messages(Total)]).toEqual([{ points: 0, history: [] }, totals[1], totals]);
  });

  test('is told which part of a view is not plain data', async () => {
    const sim = await smallSim({ view: () => ({ hud: { draw() {} } }) });
    expect(() => sim.view).toThrow('view.hud.draw is a function');
  });
});
