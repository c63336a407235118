import { TandemError, event, every } from 'tandem-engine';
import { describe, expect, test } from 'vitest';
import { smallSim } from './small-world';

async function orderOf(places, stages, ticks = 1) {
  const ran = [];
  const systems = Object.entries(places).map(([name, place]) => ({
    name,
    run: () => ran.push(name),
    ...place,
  }));
  (await smallSim({ systems, stages })).step(ticks);
  return ran.join('');
}

describe('systems', () => {
  test('run by stage, then by before and after, then as listed', async () => {
    expect(await orderOf({ a: { stage: 'late' }, b: {}, c: { stage: 'input' }, d: {} })).toBe('cbda');
    expect(await orderOf({ a: { after: 'c' }, b: {}, c: {}, d: { before: ['c', 'b'] } })).toBe('dcab');
    expect(await orderOf({ a: { after: 'applyVelocity' }, b: { after: 'a' }, c: {} })).toBe('cab');
  });

  test("run in the game's own stages, which keep their listed order", async () => {
    const stages = [
      { name: 'one', after: 'update' },
      { name: 'two', after: 'update' },
      { name: 'half', before: 'two' },
    ];
    const places = { a: { stage: 'two' }, b: { stage: 'half' }, c: { stage: 'one' }, d: {} };
    expect(await orderOf(places, stages)).toBe('dcba');
  });

  test("run only when their conditions and their stage's hold", async () => {
    const stages = [{ name: 'play', after: 'update', when: (world) => world.tick > 2 }];
    const even = (world) => world.tick % 2 === 0;
    const places = {
      '.': {},
      a: { when: [even, () => true] },
      b: { stage: 'play', when: even },
      c: { when: every(0.05) },
    };
    expect(await orderOf(places, stages, 6)).toBe('..a.c.ab..acb');
  });

  test('can also run once after setup', async () => {
    const places = {
      a: { atStart: true, stage: 'late' },
      b: {},
      c: { atStart: true },
      d: { atStart: true, when: () => false },
    };
    expect([await orderOf(places, [], 0), await orderOf(places, [], 1)]).toEqual(['ca', 'cabca']);
  });

  test.each([
    [{ a: { after: 'b' }, b: { after: 'a' } }, [], 'a after b after a'],
    [{ a: { after: 'z' } }, [], 'no system named "z"'],
    [{ a: { stage: 'udpate' } }, [], 'Use one of: input, update, physics, late'],
    [{ a: { stage: 'input', after: 'b' }, b: {} }, [], 'Move one of them to another stage'],
    [{ a: { afer: 'b' } }, [], 'no system option named "afer"'],
    [{ a: { run: undefined } }, [], 'List functions, uncalled'],
    [{}, [{ name: 'late', after: 'input' }], 'two stages named "late"'],
    [{}, [{ name: 'mine' }], 'either `before` or `after`'],
    [{}, [{ name: 'mine', after: 'mine' }], 'no stage named "mine"'],
  ])('that cannot be scheduled are explained (%#)', (places, stages, message) =>
    expect(orderOf(places, stages)).rejects.toThrow(message),
  );

  test('that throw stop the game with their name, the tick and the stack, until a restore', async () => {
    let broken = true;
    function deepInside() {
      throw new RangeError('boom');
    }
    const fragile = (world) => broken && world.tick === 3 && deepInside();
    const sim = await smallSim({ systems: [fragile] });
    const start = sim.snapshot();
    const report = {
      code: 'system-threw',
      system: 'fragile',
      tick: 3,
      message: '"fragile" threw at tick 3: boom',
      stack: expect.stringMatching(/boom\n\s+at deepInside .*schedule\.test/),
      cause: expect.any(RangeError),
    };
    expect(() => sim.step(5)).toThrow(expect.objectContaining(report));
    broken = false;
    expect(() => sim.step()).toThrow(TandemError);
    expect(() => sim.snapshot()).toThrow('stopped in mid-tick');
    expect(sim.restore(start).step(5).world.tick).toBe(5);
  });

  test('are named when they fill the world or are async, and so is setup', async () => {
    const flood = await smallSim({
      capacity: 2,
      systems: [{ name: 'flood', run: (world) => world.spawn() }],
    });
    expect(() => flood.step(9)).toThrow(
      expect.objectContaining({ code: 'world-full', system: 'flood', tick: 3 }),
    );
    const waiting = await smallSim({ systems: [async function wait() {}] });
    expect(() => waiting.step()).toThrow('"wait" threw at tick 1: It is async');
    await expect(smallSim({ setup: (world) => world.single() })).rejects.toThrow('"setup" threw at tick 0');
  });
});

describe('events', () => {
  const Ping = event('Ping');

  test('reach every system exactly once and in order, wherever they come from', async () => {
    const emitted = [];
    const emit = (world) => world.emit(Ping, emitted.push(emitted.length) - 1);
    const seen = [[], [], []];
    const systems = seen.map((list) => (world) => {
      if (world.tick < 20 && world.random.chance(0.5)) emit(world);
      expect(world.events(Ping)).toEqual(world.events(Ping));
      list.push(...world.events(Ping));
    });
    const sim = await smallSim({ setup: emit, systems });
    emit(sim.step(5).world);
    sim.send(Ping, emitted.push(emitted.length) - 1).step(20);
    expect(emitted.length).toBeGreaterThan(20);
    expect(seen).toEqual([emitted, emitted, emitted]);
    expect(sim.snapshot().events).toEqual({});
  });

  test('arrive in the same tick after the emitter, and in the next before it', async () => {
    const ticks = [];
    const listen = (name) => (world) => world.events(Ping).length && ticks.push([name, world.tick]);
    const emitter = (world) => world.tick === 1 && world.emit(Ping);
    const sim = await smallSim({ systems: [listen('before'), emitter, listen('after')] });
    expect(sim.step().world.events(Ping)).toHaveLength(1);
    expect(sim.step().world.events(Ping)).toHaveLength(0);
    expect(ticks).toEqual([
      ['after', 1],
      ['before', 2],
    ]);
  });

  test('keep the payload as it was when emitted, which must be plain data', async () => {
    const sim = await smallSim();
    for (const scratch = { n: 1 }; scratch.n < 3; scratch.n++) sim.world.emit(Ping, scratch);
    expect(sim.step().world.events(Ping)).toEqual([{ n: 1 }, { n: 2 }]);
    expect(() => sim.world.emit(Ping, { done() {} })).toThrow('Ping.done is a function');
    expect(() => sim.world.emit('Ping')).toThrow('Expected an event type');
  });
});
