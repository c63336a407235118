import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputQueue } from '../../../src/app/input/input-queue';
import { connect, viewport } from './rig';

const few = fc.nat(2);
const events = fc.array(
  fc.oneof(
    fc.record({ type: fc.constant('key'), code: fc.constantFrom('F1', 'F12', 'Space'), down: fc.boolean() }),
    fc.tuple(few, fc.nat(99), fc.nat(1)).map(([id, x, buttons]) => {
      return { type: 'pointer', id, kind: id ? 'touch' : 'mouse', x, y: 5, buttons };
    }),
    fc.record({ type: fc.constant('pointerGone'), id: few }),
    fc.record({ type: fc.constant('pointerLock'), locked: fc.boolean() }),
    few.map((pad) => ({ type: 'padConnection', pad, connected: false })),
    fc.tuple(few, fc.constantFrom('PadA', 'LeftX'), few).map(([pad, control, halves]) => [
      { type: 'padConnection', pad, connected: false },
      { type: 'padConnection', pad, connected: true },
      { type: 'pad', pad, control, value: halves / 2 },
    ]),
    fc.nat(9).map((more) => ({ type: 'viewport', ...viewport, width: 800 + more })),
  ),
  { maxLength: 20 },
);

test('after a restore, the game sees the devices and the canvas as they are now', async () => {
  let seen;
  const look = ({ input }) => {
    const { held, pads, pointerLocked, viewport } = input.state;
    const pointers = input.pointers.filter(({ present }) => present);
    const places = new Set(pointers.map(({ id, canvasX, buttons }) => [id, canvasX, buttons].join()));
    seen = structuredClone({ held, pads, pointerLocked, viewport, places });
  };
  const property = fc.asyncProperty(events, events, async (earlier, later) => {
    const { server, input, advance } = await connect({ systems: [look] });
    const play = (list) => (list.flat().forEach((event) => input.push(event)), advance(1));
    await play(earlier);
    const snapshot = await server.snapshot();
    await play(later);
    const present = seen;
    await server.restore(snapshot);
    input.correct(await server.devices());
    await advance(1);
    expect(seen).toEqual(present);
  });
  await fc.assert(property, { numRuns: 150 });
});

test('a restore adds no input while the devices are as they were', async () => {
  const property = fc.asyncProperty(events, async (list) => {
    const { server, input, advance } = await connect({});
    for (const event of list.flat()) input.push(event);
    await advance(1);
    await server.restore(await server.snapshot());
    input.correct(await server.devices());
    expect(input.take()).toEqual([]);
  });
  await fc.assert(property, { numRuns: 50 });
});

test('movement is merged while it waits, and presses and releases keep their places', () => {
  const queue = new InputQueue(viewport);
  const mouse = (x, buttons) => ({ type: 'pointer', id: 0, kind: 'mouse', x, y: 0, buttons });
  for (let i = 1; i <= 1000; i++) {
    queue.push(mouse(i, i === 500 ? 1 : 0));
    queue.push({ type: 'wheel', x: 0, y: 2 });
  }
  expect(queue.take()).toEqual([
    mouse(499, 0),
    { type: 'wheel', x: 0, y: 2000 },
    mouse(500, 1),
    mouse(501, 0),
    mouse(1000, 0),
  ]);
  expect(queue.take()).toEqual([]);
});

test('a flood of input is cut short, and still leaves the game with the keys that are held', async () => {
  let held;
  const { input, advance } = await connect({ systems: [(world) => (held = [...world.input.state.held])] });
  input.push({ type: 'key', code: 'KeyA', down: true });
  await advance(1);
  for (let i = 0; i < 50_000; i++) {
    input.push({ type: 'key', code: 'KeyB', down: i % 2 === 0 });
    input.push({ type: 'text', text: 'b' });
  }
  input.push({ type: 'key', code: 'KeyA', down: false });
  input.push({ type: 'key', code: 'KeyC', down: true });
  expect(input.events).toHaveLength(4096);
  await advance(1);
  expect(held).toEqual(['KeyC']);
  input.push({ type: 'key', code: 'KeyC', down: false });
  await advance(1);
  expect(held).toEqual([]);
});

test('a flood of messages is refused past 100,000, also while they wait out a review', () => {
  const queue = new InputQueue(viewport);
  const send = (payload) => queue.push({ type: 'message', name: 'Chat', payload });
  const press = { type: 'key', code: 'KeyA', down: true };
  for (let i = 0; i < 100_000; i++) send(i);
  queue.push(press);
  expect(queue.take(true)).toEqual([press]);
  expect(() => send(0)).toThrow('"Chat" cannot be sent: 100000 wait');
  expect(queue.take().filter(({ payload }, i) => payload === i)).toHaveLength(100_000);
  send(0);
  expect(queue.take()).toHaveLength(1);
});
