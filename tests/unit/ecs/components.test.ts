import {
  Transform,
  Velocity,
  asset,
  bool,
  color,
  component,
  data,
  entity,
  f32,
  f64,
  i32,
  oneOf,
  pixels,
  resource,
  sound,
  string,
  tag,
} from 'tandem-engine';
import { describe, expect, test } from 'vitest';
import { smallSim, smallWorld } from './small-world';

const dot = pixels({ width: 1, height: 1, data: new Uint8Array(4) });
const assets = { dot, beep: sound(new Uint8Array(1)) };
const schema = {
  single: f32(0.5),
  double: f64(0.1),
  whole: i32(-3),
  flag: bool(true),
  mood: oneOf(['calm', 'angry'], 'angry'),
  tint: color('red'),
  name: string('Ann'),
  target: entity(),
  skin: asset('image'),
  bag: data({ items: [1] }),
  bareNumber: 0.1,
  bareFlag: false,
  bareText: 'hi',
};
const Everything = component('Everything', schema);
const Settings = resource('Settings', schema);
const DEFAULTS = {
  single: 0.5,
  double: 0.1,
  whole: -3,
  flag: true,
  mood: 'angry',
  tint: '#ff0000',
  name: 'Ann',
  target: null,
  skin: null,
  bag: { items: [1] },
  bareNumber: 0.1,
  bareFlag: false,
  bareText: 'hi',
};
const Link = component('Link', { to: entity() });

describe('fields', () => {
  test('start from their defaults, in components and resources', async () => {
    const world = await smallWorld({ assets });
    expect(world.get(world.spawn(Everything), Everything)).toEqual(DEFAULTS);
    expect(world.resource(Settings)).toEqual(DEFAULTS);
  });

  test('read back what was written, and keep the rest', async () => {
    const world = await smallWorld({ assets });
    const e = world.spawn(Everything({ name: 'Bo' }));
    const same = { whole: 7, flag: false, mood: 'calm', target: e, bag: { items: [] } };
    world.set(e, Everything, { ...same, single: 0.1, tint: 0x00ff00, skin: dot, double: undefined });
    const changed = { name: 'Bo', single: Math.fround(0.1), tint: '#00ff00', skin: 'dot' };
    expect(world.get(e, Everything)).toEqual({ ...DEFAULTS, ...same, ...changed });
    const { mood, flag, whole } = world.columns(Everything);
    expect([mood[e], flag[e], whole[e]]).toEqual([Everything.fields.mood.codes.calm, 0, 7]);
  });

  const loop = { items: [] };
  loop.items.push(loop);
  test.each([
    [{ single: '1' }, '.single: "1" is not a number'],
    [{ double: null }, '.double: null is not a number'],
    [{ whole: 1.5 }, '1.5 is not a whole number'],
    [{ whole: 2 ** 31 }, 'not a whole number of 32 bits'],
    [{ flag: 1 }, '1 is not a boolean'],
    [{ mood: 'sad' }, 'Use one of: calm, angry'],
    [{ tint: 'reddish' }, 'is not a colour'],
    [{ name: 3 }, '3 is not a string'],
    [{ target: 'me' }, 'is not a number'],
    [{ skin: 'beep' }, 'no image named "beep". Use one of: dot'],
    [{ skin: sound('other.wav') }, "not among the game's assets"],
    [{ bag: { items: [() => 1] } }, 'items.0 is a function'],
    [{ bag: { when: new Date() } }, 'when is an instance of Date'],
    [{ bag: loop }, 'contains itself'],
    [{ nmae: 'x' }, 'field named "nmae". Use one of: single, double'],
  ])('refuse a wrong value and leave nothing half made (%#)', async (values, message) => {
    const world = await smallWorld({ assets });
    const e = world.spawn();
    expect(() => world.spawn(Transform, Everything(values))).toThrow(message);
    expect(() => world.add(e, Everything(values))).toThrow(message);
    expect(() => Object.assign(world.resource(Settings), values)).toThrow(message);
    expect([world.query(), world.query(Transform), world.query(Everything)]).toEqual([[e], [], []]);
  });

  test('nested data is shared with neither the caller, the default nor another entity', async () => {
    const world = await smallWorld({ assets });
    const bag = { items: [5] };
    const all = [world.spawn(Everything), world.spawn(Everything), world.spawn(Everything({ bag }))];
    bag.items.push(6);
    world.get(all[0], Everything).bag.items.push(2);
    expect(all.map((e) => world.get(e, Everything).bag.items)).toEqual([[1, 2], [1], [5]]);
  });
});

describe('components', () => {
  test('bring their companions without resetting them', async () => {
    const world = await smallWorld();
    const all = [world.spawn(Transform({ x: 4 }), Velocity), world.spawn(Velocity, Transform({ x: 4 }))];
    expect(all.map((e) => world.get(e, Transform).x)).toEqual([4, 4]);
  });

  test('start from their defaults when added again', async () => {
    const world = await smallWorld();
    const e = world.spawn(Transform({ x: 4 }));
    world.remove(e, Transform);
    world.add(e, Transform({ y: 1 }));
    expect(world.get(e, Transform)).toMatchObject({ x: 0, y: 1 });
  });

  test('explain their misuse', async () => {
    const world = await smallWorld();
    const e = world.spawn(Transform, tag('Twin'));
    expect(world.has(e, tag('Twin'))).toBe(true);
    expect(() => world.spawn(component('Twin', { a: 1 }))).toThrow(
      'Two different components are named "Twin"',
    );
    expect(() => world.get(e, Velocity)).toThrow(`Entity ${e} has no Velocity`);
    expect(() => (world.get(e, Transform).x = 1)).toThrow(TypeError);
    expect(() => world.columns(Transform).posX).toThrow('Use one of: x, y, z');
    expect(() => world.spawn([Transform])).toThrow('Cannot add an array');
    expect(() => world.has(e, Settings)).toThrow('Expected a component');
    expect(() => component('Bad', { list: [] })).toThrow('wrap arrays and objects in data');
    expect(() => world.spawn(tag('Body', { plugin: 'bodies' }))).toThrow('plugins: [bodies()]');
    world.despawn(e);
    expect(() => world.set(e, Transform, {})).toThrow('it was despawned');
  });
});

describe('entity ids', () => {
  test('are not reused in the tick that freed them, and come back clean', async () => {
    const sim = await smallSim();
    const { world } = sim;
    const old = world.spawn(Transform({ x: 9 }), Velocity);
    const [holder, ref] = [world.spawn(Link({ to: old })), world.ref(old)];
    expect(world.deref(ref)).toBe(old);
    world.despawn(old);
    expect(world.spawn(Transform)).not.toBe(old);
    expect([world.isAlive(old), world.get(holder, Link).to]).toEqual([false, null]);
    sim.step(3);
    expect(world.spawn(Transform)).toBe(old);
    expect([world.get(old, Transform).x, world.has(old, Velocity)]).toEqual([0, false]);
    expect([world.deref(ref), world.get(holder, Link).to]).toEqual([null, null]);
  });

  test('that are written to a column after their death never name a later entity', async () => {
    const sim = await smallSim();
    const { world } = sim;
    const [old, holder] = [world.spawn(), world.spawn(Link)];
    world.despawn(old);
    sim.step();
    world.columns(Link).to[holder] = old;
    sim.step(3);
    expect([world.spawn(), world.get(holder, Link).to]).toEqual([old, null]);
  });

  test('run out with a named error, and no write is lost', async () => {
    const sim = await smallSim({ capacity: 3 });
    const { world } = sim;
    const all = [1, 2, 3].map((x) => world.spawn(Transform({ x })));
    const full = { code: 'world-full', message: expect.stringContaining('raise `capacity`') };
    expect(() => world.spawn()).toThrow(expect.objectContaining(full));
    expect(all.map((e) => world.get(e, Transform).x)).toEqual([1, 2, 3]);
    world.despawn(all[1]);
    expect(() => world.spawn()).toThrow('1 of them are free from the next tick');
    expect(sim.step().world.spawn()).toBe(all[1]);
  });
});

test('two worlds share no data', async () => {
  const [a, b] = [await smallWorld({ assets }), await smallWorld({ assets })];
  const e = a.spawn(Transform({ x: 1 }));
  expect(b.spawn(Transform({ x: 2 }))).toBe(e);
  a.resource(Settings).bag.items.push(2);
  const scratch = () => [];
  expect([a.get(e, Transform).x, b.resource(Settings).bag.items]).toEqual([1, [1]]);
  expect(a.local(scratch)).toBe(a.local(scratch));
  expect(a.local(scratch)).not.toBe(b.local(scratch));
});
