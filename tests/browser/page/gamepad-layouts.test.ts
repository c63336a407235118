import { expect, test } from 'vitest';
import { captureGamepads } from '../../../src/app/input/gamepads';

/** A pad without the standard mapping. The result polls it, and returns the controls that are not at 0. */
function connect(axes, buttonCount, mapping = '') {
  const values = {};
  const gamepads = captureGamepads({
    push: ({ type, control, value }) =>
      type === 'pad' && (value ? (values[control] = value) : delete values[control]),
  });
  const poll = (moved = {}, ...pressed) => {
    const buttons = Array.from({ length: buttonCount }, (_, i) => ({ value: +pressed.includes(i) }));
    gamepads.poll([{ index: 0, id: 'pad', mapping, buttons, axes: Object.assign([...axes], moved) }], true);
    return { ...values };
  };
  expect(poll()).toEqual({});
  return poll;
}

test('a standard pad is read in full', () => {
  const poll = connect([0, 0, 0, 0], 17, 'standard');
  expect(poll({ 2: -1, 3: -1 }, 6, 15)).toEqual({ RightX: -1, RightY: 1, PadLeftTrigger: 1, PadRight: 1 });
});

test.each([-1, 0])("Linux's Xbox layout is translated, with triggers that first read %d", (rest) => {
  const poll = connect([0, 0, rest, 0, 0, rest, 0, 0], 11);
  expect(poll({ 2: 1, 5: -1, 3: 0.5, 4: 1 })).toEqual({ PadLeftTrigger: 1, RightX: 0.5, RightY: -1 });
  expect(poll({ 2: -1, 5: 0 })).toEqual({ PadRightTrigger: 0.5 });
  expect(poll({ 2: -1, 5: -1, 6: -1, 7: 1 }, 7, 8, 9)).toEqual({
    ...{ PadLeft: 1, PadDown: 1, PadStart: 1, PadLeftStick: 1 },
  });
});

test('an unknown pad gives its left stick and first buttons, and nothing that may be a trigger', () => {
  const poll = connect([0, 0, -1, 0, 0, -1], 16);
  expect(poll({ 0: 1, 1: -0.5, 2: 1, 3: -1 }, 0, 9, 13)).toEqual({
    LeftX: 1,
    LeftY: 0.5,
    PadA: 1,
    PadStart: 1,
  });
});

test('an axis that begins at its end counts only once it has rested at the centre', () => {
  const poll = connect([1, 0, -1, -1], 12);
  for (const pulled of [-0.5, 0, 0.5, 1, 0, -1]) expect(poll({ 2: pulled })).toEqual({});
  for (let i = 0; i < 15; i++) poll({ 0: 0 });
  expect(poll({ 0: -1 })).toEqual({ LeftX: -1 });
});

test('a hat switch is the direction pad', () => {
  const poll = connect([0, 0, 0, 0, 0, 0, 0, 0, 0, 9 / 7], 12);
  const directions = [0, 1, 2, 3, 4, 5, 6, 7].map((step) =>
    Object.keys(poll({ 9: step / 3.5 - 1 }))
      .sort()
      .join(),
  );
  expect(directions).toEqual([
    ...['PadUp', 'PadRight,PadUp', 'PadRight', 'PadDown,PadRight'],
    ...['PadDown', 'PadDown,PadLeft', 'PadLeft', 'PadLeft,PadUp'],
  ]);
  expect(poll()).toEqual({});
});
