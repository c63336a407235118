import { describe, expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { addCanvas, launch } from '../../support/stage';
import { add, frames, setHidden, spy } from './support';

const actions = {
  up: ['KeyW'],
  jump: ['Space', 'PadA'],
  fire: ['MouseLeft'],
  move: { gamepad: 'LeftY', deadZone: 0 },
};

/** `tick()` runs one tick, and returns what it saw. */
async function play(options, system = () => {}) {
  const view = ({ input }) => ({
    down: Object.keys(actions).filter((name) => input.isDown(name)),
    pressed: Object.keys(actions).filter((name) => input.justPressed(name)),
    released: Object.keys(actions).filter((name) => input.justReleased(name)),
    ...{ text: input.text, move: input.axis('move'), pads: input.gamepadCount },
    ...{ locked: input.pointerLocked, motion: input.motion },
  });
  const app = await launch({ actions, view, systems: [system] }, options);
  return { app, tick: async () => (await app.step(), app.view) };
}

const key = (type, code, more) =>
  document.body.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true, cancelable: true, ...more }));

describe('keys', () => {
  test.each([
    ['blur', () => window.dispatchEvent(new Event('blur'))],
    ['a hidden tab', () => setHidden(true)],
    ['letting go of Meta', () => key('keyup', 'MetaLeft', { key: 'Meta' })],
  ])('%s releases all that are held, once each', async (_, interrupt) => {
    const { tick } = await play();
    key('keydown', 'KeyW');
    key('keydown', 'Space');
    expect((await tick()).down).toEqual(['up', 'jump']);
    interrupt();
    expect(await tick()).toMatchObject({ down: [], released: ['up', 'jump'] });
    key('keyup', 'KeyW');
    expect((await tick()).released).toEqual([]);
  });

  test('bind by their place, and type by their layout', async () => {
    const { tick } = await play();
    key('keydown', 'KeyW', { key: 'z' });
    expect(await tick()).toMatchObject({ pressed: ['up'], text: 'z' });
    key('keydown', 'KeyW', { key: 'z', repeat: true });
    key('keydown', 'Enter', { key: 'Enter' });
    expect(await tick()).toMatchObject({ pressed: [], text: 'z' });
  });

  test("leave the browser's shortcuts alone", async () => {
    const { tick } = await play();
    expect(key('keydown', 'KeyW', { key: 'w', ctrlKey: true })).toBe(true);
    expect(await tick()).toMatchObject({ down: [], text: '' });
  });

  test('typed in a field do not drive the game, until the canvas is clicked', async () => {
    const { app, tick } = await play();
    for (const html of ['<input>', '<textarea></textarea>', '<p contenteditable>.</p>']) {
      const field = add(html);
      field.focus();
      await userEvent.keyboard('w w');
      expect(field.value ?? field.textContent).toContain('w w');
    }
    expect(await tick()).toMatchObject({ pressed: [], text: '' });
    await userEvent.click(app.canvas);
    await userEvent.keyboard('w');
    expect((await tick()).pressed).toEqual(['up', 'fire']);
  });

  test("reach only the focused game with keyboard: 'canvas'", async () => {
    const games = [await play({ keyboard: 'canvas' }), await play({ keyboard: 'canvas' })];
    games[1].app.canvas.focus();
    await userEvent.keyboard('w');
    expect([(await games[0].tick()).pressed, (await games[1].tick()).pressed]).toEqual([[], ['up']]);
  });

  test('that a snapshot holds are not stuck after restoring it', async () => {
    const { app, tick } = await play();
    key('keydown', 'KeyW');
    await tick();
    const snapshot = await app.snapshot();
    key('keyup', 'KeyW');
    key('keydown', 'Space');
    await tick();
    await app.restore(snapshot);
    expect((await tick()).down).toEqual(['jump']);
  });
});

test('a gamepad connects, moves, presses, and lets go when hidden or unplugged', async () => {
  const pad = {
    index: 3,
    connected: true,
    mapping: 'standard',
    axes: [0, -0.25, 0, 0],
    buttons: [{ value: 1 }],
  };
  spy(navigator, 'getGamepads').mockReturnValue([null, null, null, pad]);
  const { tick } = await play();
  const polled = async () => (await frames(2), tick());
  await expect.poll(polled).toMatchObject({ pads: 1, move: 0.25, pressed: ['jump'] });
  setHidden(true);
  expect((await tick()).released).toEqual(['jump']);
  setHidden(false);
  pad.axes[1] = 0.02;
  expect(await polled()).toMatchObject({ move: 0, down: ['jump'] });
  pad.connected = false;
  expect(await polled()).toMatchObject({ pads: 0, released: ['jump'] });
});

test('a resting finger brings up no callout, selection or menu, and the page gets its styles back', async () => {
  // Only iOS knows the callout's property, so other browsers do not keep it.
  const setProperty = spy(CSSStyleDeclaration.prototype, 'setProperty');
  const canvas = addCanvas();
  canvas.style.touchAction = 'pan-y';
  const before = canvas.style.cssText;
  const { app } = await play({ canvas });
  expect(setProperty.mock.calls).toContainEqual(['-webkit-touch-callout', 'none']);
  expect(setProperty.mock.calls).toContainEqual(['-webkit-user-select', 'none']);
  expect(getComputedStyle(canvas)).toMatchObject({ userSelect: 'none', touchAction: 'pan-y' });
  const opensMenu = (pointerType) => {
    canvas.dispatchEvent(new PointerEvent('pointerdown', { pointerType }));
    return canvas.dispatchEvent(new MouseEvent('contextmenu', { cancelable: true }));
  };
  expect(['touch', 'mouse'].map(opensMenu)).toEqual([false, true]);
  app.destroy();
  expect(canvas.style.cssText).toBe(before);
});

test('a refused pointer lock is tried again, and movement from before the lock is dropped', async () => {
  const { app, tick } = await play({}, (world) => void (world.input.wantsPointerLock = true));
  const { canvas } = app;
  const move = (movementX) => canvas.dispatchEvent(new MouseEvent('mousemove', { movementX }));
  const exit = spy(document, 'exitPointerLock');
  // A rejection that nobody handles would fail the run.
  canvas.requestPointerLock = () => Promise.reject(new DOMException('Too soon', 'SecurityError'));
  await tick();
  canvas.click();
  move(100);
  expect(await tick()).toMatchObject({ locked: false, motion: { x: 0 } });

  canvas.requestPointerLock = async () => {
    move(100);
    spy(Document.prototype, 'pointerLockElement', 'get').mockReturnValue(canvas);
    document.dispatchEvent(new Event('pointerlockchange'));
  };
  canvas.click();
  move(7);
  expect(await tick()).toMatchObject({ locked: true, motion: { x: 7 } });
  app.destroy();
  expect(exit).toHaveBeenCalledOnce();
});
