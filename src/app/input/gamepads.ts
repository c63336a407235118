// The page loads this once a gamepad is connected.
import { PAD_AXES, PAD_BUTTONS, type PadAxis, type PadButton } from '../../frame/controls';
import { PAD_STEPS, quantize } from '../../frame/input';
import type { InputQueue } from './input-queue';
import { type PadReader, readerFor } from './pad-layouts';

/** A resting stick trembles by about this much, which would fill the input log. */
const STICK_NOISE = 0.04;
const PAD_CONTROLS = [...PAD_BUTTONS, ...PAD_AXES];

interface KnownPad {
  readonly index: number;
  readonly id: string;
  readonly read: PadReader;
  /** What the game was last told. */
  readonly values: Map<PadButton | PadAxis, number>;
}

export interface Gamepads {
  /** Reports what has changed. While the game `listens` to none, every control reads as let go. */
  poll(connected: readonly Gamepad[], listens: boolean): void;
  release(): void;
}

/** Gamepads have no events for their controls, so they are polled. */
export function captureGamepads(queue: InputQueue): Gamepads {
  /** By the game's number for each pad: the lowest that was free when it connected. */
  const pads: (KnownPad | undefined)[] = [];

  const release = (): void =>
    pads.forEach((known, pad) => {
      known?.values.forEach((value, control) => value && queue.push({ type: 'pad', pad, control, value: 0 }));
      known?.values.clear();
    });

  const poll: Gamepads['poll'] = (connected, listens) => {
    pads.forEach((known, pad) => {
      if (!known || connected.some(({ index, id }) => index === known.index && id === known.id)) return;
      pads[pad] = undefined;
      queue.push({ type: 'padConnection', pad, connected: false });
    });
    for (const device of connected) {
      const { index, id } = device;
      let pad = pads.findIndex((known) => known?.index === index);
      if (pad < 0) {
        for (pad = 0; pads[pad];) pad++;
        pads[pad] = { index, id, read: readerFor(device), values: new Map() };
        queue.push({ type: 'padConnection', pad, connected: true });
      }
      const { read, values } = pads[pad]!;
      const readings = read(device);
      for (const control of PAD_CONTROLS) {
        const raw = readings[control] ?? 0;
        const value = listens && Math.abs(raw) > STICK_NOISE ? quantize(raw, PAD_STEPS) : 0;
        if (value !== (values.get(control) ?? 0)) queue.push({ type: 'pad', pad, control, value });
        values.set(control, value);
      }
    }
  };
  return { poll, release };
}
