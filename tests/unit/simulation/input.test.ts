import { Camera, Transform } from 'tandem-engine';
import { describe, expect, test } from 'vitest';
import { smallSim } from '../ecs/small-world';

const actions = {
  fire: ['Space', 'MouseLeft', 'Touch', 'PadA'],
  move: { negative: ['ArrowLeft'], positive: ['ArrowRight', 'PadRightTrigger'], gamepad: 'LeftX' },
  second: { positive: ['PadA'], gamepad: 'LeftX', pad: 1, deadZone: 0 },
  zoom: { positive: ['WheelUp'], negative: ['WheelDown'] },
};
async function play(game = {}, options = {}) {
  const sim = await smallSim({ actions, ...game }, options);
  return { sim, input: sim.world.input };
}
const edges = (input, action) => [
  input.justPressed(action),
  input.isDown(action),
  input.justReleased(action),
];
const near = (x, y) => ({ x: expect.closeTo(x, 1), y: expect.closeTo(y, 1) });

describe('actions', () => {
  test.each(actions.fire)('a tap of %s between two ticks is pressed in exactly one', async (control) => {
    for (const frames of [
      [0, 0, 1, 1],
      [1, 1],
      [5, 5],
      [0, 5],
    ]) {
      const presses = [];
      const { sim } = await play({
        systems: [(world) => world.input.justPressed('fire') && presses.push(world.tick)],
      });
      sim.press(control);
      for (const ticks of frames) sim.step(ticks);
      expect(presses).toEqual([1]);
    }
  });

  test('stay down until the last of their controls is released', async () => {
    const { sim, input } = await play();
    const after = () => sim.step() && edges(input, 'fire');
    expect(after(sim.hold('Space'))).toEqual([true, true, false]);
    expect(after(sim.hold('PadA').release('Space'))).toEqual([false, true, false]);
    expect(after(sim.release('PadA'))).toEqual([false, false, true]);
    expect(after()).toEqual([false, false, false]);
  });

  test('read keys, triggers and sticks as an axis, the strongest winning', async () => {
    const { sim, input } = await play();
    const after = () => sim.step() && input.axis('move');
    expect(after(sim.hold('ArrowLeft'))).toBe(-1);
    expect(after(sim.hold('ArrowRight'))).toBe(0);
    expect(after(sim.release('ArrowLeft', 'ArrowRight').gamepad('LeftX', 0.125))).toBe(0);
    expect(after(sim.gamepad('PadRightTrigger', 0.25))).toBe(0.25);
    expect(after(sim.gamepad('LeftX', -0.75))).toBeCloseTo(-(0.75 - 0.2) / 0.8, 9);
    expect(after(sim.hold('ArrowRight'))).toBe(1);
  });

  test('tell the direction of a short press, and of a stick that flicks across', async () => {
    const { sim, input } = await play();
    const after = () => sim.step() && input.justMoved('move');
    expect([after(sim.press('ArrowLeft')), after()]).toEqual([-1, 0]);
    expect([after(sim.gamepad('LeftX', 1)), after(), after(sim.gamepad('LeftX', -1))]).toEqual([1, 0, -1]);
  });

  test('can listen to one gamepad', async () => {
    const { sim, input } = await play();
    sim.gamepad('PadA', 1, 0).gamepad('LeftX', -0.125, 1).step();
    expect([input.axis('second'), input.isDown('fire'), input.gamepadCount]).toEqual([-0.125, true, 2]);
  });

  test('read the wheel for one tick, with its direction', async () => {
    const { sim, input } = await play();
    const after = () => sim.step() && [input.axis('zoom'), input.justPressed('zoom'), input.wheel.y];
    expect(after(sim.scroll(0, -30).scroll(0, -10))).toEqual([1, true, -40]);
    expect(after(sim.press('WheelDown'))).toEqual([-1, true, 100]);
    expect(after()).toEqual([0, false, 0]);
  });

  test.each([
    [['Spacebar'], 'no control named "Spacebar"'],
    ['Space', 'not a list of controls'],
    [null, 'not a list of controls'],
    [{ positive: 'Space' }, 'are not lists'],
    [{ gamepad: 'Left' }, 'Use one of: LeftX'],
    [{ deadZone: 20 }, 'less than 1'],
  ])('bound to %j are refused', (jump, message) =>
    expect(smallSim({ actions: { jump } })).rejects.toThrow(message),
  );

  test('that are misspelt list the valid names', async () => {
    const { sim, input } = await play();
    expect(() => input.isDown('fier')).toThrow('Use one of: fire, move, second, zoom');
    expect(() => sim.hold('fire')).toThrow('no control named "fire"');
    expect(() => sim.gamepad('A', 1)).toThrow('no gamepad control named "A"');
  });
});

test('typed text and locked motion last one tick', async () => {
  const { sim, input } = await play();
  sim.type('é').type('a').look(3, 4).look(1, 1).step();
  expect([input.text, input.motion, input.pointerLocked]).toEqual(['éa', { x: 4, y: 5 }, true]);
  sim.step();
  expect([input.text, input.motion]).toEqual(['', { x: 0, y: 0 }]);
});

describe('pointers', () => {
  test.each([1, 1.25, 3])(
    'are in world units through a letterboxed camera at pixel ratio %d',
    async (pixelRatio) => {
      const { sim, input } = await play({}, { viewport: { width: 800, height: 400, pixelRatio } });
      const camera = sim.world.spawn(Camera({ width: 100, height: 100, zoom: 2 }), Transform({ x: 1000 }));
      // A world unit is 8 CSS pixels, and a screen unit 4.
      sim.movePointer({ x: 1010, y: 5 }).step();
      expect(input.pointer).toMatchObject({ ...near(1010, 5), canvasX: 480, canvasY: 160, moved: true });
      expect({ x: input.pointer.screenX, y: input.pointer.screenY }).toEqual(near(20, 10));
      sim.world.set(camera, Transform, { x: 0, angle: Math.PI / 2 });
      sim.step();
      expect(input.pointer).toMatchObject({ ...near(-5, 10), moved: false });
    },
  );

  test('follow each finger, and show a release for one tick', async () => {
    const { sim, input } = await play();
    sim.touch({ x: -100, y: 0 }).touch({ x: 100, y: 50 }, 1).step();
    expect(input.pointers).toMatchObject([
      near(-100, 0),
      { ...near(100, 50), kind: 'touch', justPressed: true },
    ]);
    sim.lift(0).step();
    expect(input.pointers).toMatchObject([{ justReleased: true, present: false }, { isDown: true }]);
    sim.step();
    expect([input.pointers.length, input.isDown('fire')]).toEqual([1, true]);
    sim.lift(1).step(2);
    expect([input.pointers, input.isDown('fire')]).toEqual([[], false]);
    expect(input.pointer).toMatchObject({ ...near(100, 50), justReleased: false });
  });

  test('and the canvas are as in the snapshot after a restore', async () => {
    const { sim, input } = await play();
    const snapshot = sim.movePointer({ x: 10, y: 20 }).step().snapshot();
    sim.resize({ width: 100 }).movePointer({ x: 0, y: 0 }).hold('MouseLeft').step();
    expect(sim.world.screen).toEqual({ width: 100, height: 600 });
    sim.hold('Space').restore(snapshot).hold('MouseRight').step();
    expect(input.pointer).toMatchObject({ ...near(10, 20), buttons: 2 });
    expect([input.isDown('fire'), input.viewport.width]).toEqual([false, 800]);
  });
});
