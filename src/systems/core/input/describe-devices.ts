import { MOUSE_BUTTONS, type PadAxis, type PadButton } from '../../../frame/controls';
import type { InputEvent } from '../../../frame/input';
import type { InputState } from './state';

/** What a world believes of the player's devices, as the events that would tell it so. */
export function describeDevices({ held, pointers, pads, pointerLocked, viewport }: InputState): InputEvent[] {
  const events: InputEvent[] = [
    { type: 'viewport', ...viewport },
    { type: 'pointerLock', locked: pointerLocked },
  ];
  const ofPointers: string[] = [...MOUSE_BUTTONS, 'Touch'];
  for (const code of held) if (!ofPointers.includes(code)) events.push({ type: 'key', code, down: true });
  for (const { id, kind, canvasX: x, canvasY: y, buttons, consumed, present } of pointers) {
    if (present) events.push({ type: 'pointer', id, kind, x, y, buttons: buttons | consumed });
  }
  for (const [pad, values] of pads) {
    events.push({ type: 'padConnection', pad, connected: true });
    for (const [control, value] of values) {
      events.push({ type: 'pad', pad, control: control as PadButton | PadAxis, value });
    }
  }
  return events;
}
