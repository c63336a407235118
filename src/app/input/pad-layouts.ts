import { PAD_AXES, PAD_BUTTONS, type PadAxis, type PadButton } from '../../frame/controls';

/** Buttons from 0 to 1, and axes from -1 to 1 with right and up positive. What is left out reads 0. */
export type PadValues = Partial<Record<PadButton | PadAxis, number>>;
/** Reads one pad, once a display frame. */
export type PadReader = (pad: Gamepad) => PadValues;

/** An axis that is first seen this far out may be a trigger, a pedal or a throttle at rest. */
const END_OF_TRAVEL = 0.9;
const CENTRE = 0.25;
/** Polls in a row at the centre that show such an axis to be a stick. A trigger only passes through. */
const POLLS_AT_CENTRE = 15;
/** The buttons before the direction pad. Past these, pads have no usual order. */
const ORDERED_BUTTONS = PAD_BUTTONS.slice(0, 12);
/** Linux's driver for Xbox pads, which many other makes use too. The ninth button is the logo. */
const XPAD_BUTTONS = [
  ...(['PadA', 'PadB', 'PadX', 'PadY', 'PadLeftBumper', 'PadRightBumper', 'PadSelect', 'PadStart'] as const),
  ...([undefined, 'PadLeftStick', 'PadRightStick'] as const),
];

export function readerFor({ mapping, axes, buttons }: Gamepad): PadReader {
  if (mapping === 'standard') return (pad) => ({ ...readButtons(pad, PAD_BUTTONS), ...readSticks(pad.axes) });
  return axes.length === 8 && buttons.length === XPAD_BUTTONS.length ? xpadReader() : unknownReader(axes);
}

function xpadReader(): PadReader {
  const moved = new Set<number>();
  return (pad) => {
    const { axes } = pad;
    // A trigger goes from -1 to 1, but may read 0 until it is first moved.
    const trigger = (axis: number): number => {
      if (axes[axis]) moved.add(axis);
      return moved.has(axis) ? (axes[axis] + 1) / 2 : 0;
    };
    return {
      ...readButtons(pad, XPAD_BUTTONS),
      ...readSticks([axes[0], axes[1], axes[3], axes[4]]),
      ...readDirections(axes[6], axes[7]),
      PadLeftTrigger: trigger(2),
      PadRightTrigger: trigger(5),
    };
  };
}

/** Reads only what nearly all pads agree on. */
function unknownReader(firstAxes: readonly number[]): PadReader {
  /** For each axis, the polls at the centre that it still needs before it counts. */
  const doubts = firstAxes.map((value): number => (Math.abs(value) > END_OF_TRAVEL ? POLLS_AT_CENTRE : 0));
  let hat = -1;
  return (pad) => {
    const axes = pad.axes.map((value, i) => {
      if (doubts[i]) doubts[i] = Math.abs(value) < CENTRE ? doubts[i] - 1 : POLLS_AT_CENTRE;
      return doubts[i] || i === hat || isRestingHat(value) ? 0 : value;
    });
    if (hat < 0) hat = pad.axes.findIndex(isRestingHat);
    return {
      ...readButtons(pad, ORDERED_BUTTONS),
      // With more than four axes, the third and fourth are as often triggers as a stick.
      ...readSticks(axes.length === 4 ? axes : axes.slice(0, 2)),
      ...(hat >= 0 ? readHat(pad.axes[hat]) : axes.length === 8 && readDirections(axes[6], axes[7])),
    };
  };
}

function readButtons({ buttons }: Gamepad, order: readonly (PadButton | undefined)[]): PadValues {
  const values: PadValues = {};
  order.forEach((control, i) => control && (values[control] = buttons[i]?.value));
  return values;
}

/** The browser's y axes point down. */
function readSticks(axes: readonly number[]): PadValues {
  return Object.fromEntries(PAD_AXES.map((control, i) => [control, i & 1 ? -axes[i] : axes[i]]));
}

function readDirections(right: number, down: number): PadValues {
  return {
    PadLeft: +(right < -0.5),
    PadRight: +(right > 0.5),
    PadUp: +(down < -0.5),
    PadDown: +(down > 0.5),
  };
}

const isRestingHat = (value: number): boolean => value > 1.1;

/** A hat switch is one axis: eight directions, clockwise from up at -1 to up-left at 1, and more than 1 at rest. */
function readHat(value: number): PadValues {
  if (isRestingHat(value)) return {};
  const angle = (Math.round((value + 1) * 3.5) * Math.PI) / 4;
  return readDirections(Math.sin(angle), -Math.cos(angle));
}
