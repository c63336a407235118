// The page loads this once a gamepad is connected.
import { PAD_AXES, PAD_BUTTONS, type PadAxis, type PadButton } from '../../frame/controls';
import { PAD_STEPS, quantize } from '../../frame/input';
import type { InputQueue } from './input-queue';

/** A resting stick trembles by about this much, which would fill the input log. */
const STICK_NOISE = 0.04;

export interface Gamepads {
  /** Reports what has changed. While the game `listens` to none, every control reads as let go. */
  poll(connected: readonly Gamepad[], listens: boolean): void;
  release(): void;
}

/** Gamepads have no events for their controls, so they are polled. */
export function captureGamepads(queue: InputQueue): Gamepads {
  /** By the game's number for each pad: the lowest that was free when it connected. */
  const pads: ({ index: number; values: Map<PadButton | PadAxis, number> } | undefined)[] = [];

  const release = (): void =>
    pads.forEach((known, pad) => {
      known?.values.forEach((value, control) => value && queue.push({ type: 'pad', pad, control, value: 0 }));
      known?.values.clear();
    });

  const poll: Gamepads['poll'] = (connected, listens) => {
    pads.forEach((known, pad) => {
      if (!known || connected.some(({ index }) => index === known.index)) return;
      pads[pad] = undefined;
      queue.push({ type: 'padConnection', pad, connected: false });
    });
    for (const { index, buttons, axes } of connected) {
      let pad = pads.findIndex((known) => known?.index === index);
      if (pad < 0) {
        for (pad = 0; pads[pad];) pad++;
        pads[pad] = { index, values: new Map() };
        queue.push({ type: 'padConnection', pad, connected: true });
      }
      const { values } = pads[pad]!;
      const report = (control: PadButton | PadAxis, raw: number): void => {
        const value = listens && Math.abs(raw) > STICK_NOISE ? quantize(raw, PAD_STEPS) : 0;
        if (value !== (values.get(control) ?? 0)) queue.push({ type: 'pad', pad, control, value });
        values.set(control, value);
      };
      PAD_BUTTONS.forEach((control, i) => report(control, buttons[i]?.value));
      // The browser's y axes point down.
      PAD_AXES.forEach((control, i) => report(control, i & 1 ? -axes[i] : axes[i]));
    }
  };
  return { poll, release };
}
