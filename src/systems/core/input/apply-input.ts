import { copyData } from '../../../ecs/plain-data';
import { CONTROLS, type Control, MOUSE_BUTTONS } from '../../../frame/controls';
import type { InputEvent } from '../../../frame/input';
import { canvasToWorld } from '../camera/camera';
import type { World } from '../world';
import { PRESS_THRESHOLD } from './actions';
import { inputClaims } from './claims';
import { type InputState, type Pointer, createPointer } from './state';

const WHEEL_CONTROLS = ['WheelUp', 'WheelDown'];

/** Forgets the last tick's edges, then applies what has happened since, one event at a time. */
export function applyInput(
  world: World,
  events: readonly InputEvent[],
  afterEach?: (event: InputEvent) => void,
): void {
  const { state } = world.input;
  forgetPresses(state);
  state.text = '';
  state.wheel.x = state.wheel.y = state.motion.x = state.motion.y = 0;
  clearEdges(state.pointer);
  state.pointers = state.pointers.filter((pointer) => clearEdges(pointer).present);
  for (const control of WHEEL_CONTROLS) if (state.held.delete(control)) world.input.updateActions();

  for (const event of events) {
    applyEvent(world, state, event);
    world.input.updateActions();
    afterEach?.(event);
  }
  state.pointer =
    state.pointers.find((pointer) => pointer.justPressed || pointer.isDown || pointer.justReleased) ??
    state.pointers[0] ??
    state.pointer;
}

export function forgetPresses(state: InputState): void {
  state.pressed.clear();
  state.released.clear();
  state.pressedControls.length = 0;
}

/** A still mouse points at another place in the world once the camera has moved. */
export function locatePointers(world: World): void {
  const { pointers, viewport } = world.input.state;
  for (const pointer of pointers) {
    Object.assign(pointer, canvasToWorld(world, viewport, pointer.canvasX, pointer.canvasY));
  }
}

function clearEdges(pointer: Pointer): Pointer {
  pointer.justPressed = pointer.justReleased = pointer.moved = false;
  return pointer;
}

export function applyEvent(world: World, state: InputState, event: InputEvent): void {
  switch (event.type) {
    case 'key':
      if (event.down) state.device = 'keyboard';
      return setHeld(state, event.code, event.down);
    case 'text':
      state.text += event.text;
      return;
    case 'pointer':
      return movePointer(world, state, event);
    case 'pointerGone':
      for (const pointer of state.pointers) {
        if (pointer.id !== event.id) continue;
        if (pointer.present) world.local(inputClaims).pointerGone?.(pointer);
        pointer.consumed = 0;
        setButtons(state, pointer, 0);
        pointer.present = false;
      }
      return;
    case 'pointerLock':
      state.pointerLocked = event.locked;
      return;
    case 'motion':
    case 'wheel':
      if (event.type === 'wheel' && world.local(inputClaims).wheel?.(event.x, event.y)) return;
      state[event.type].x += event.x;
      state[event.type].y += event.y;
      if (event.type === 'wheel' && event.y) turnWheel(state);
      return;
    case 'pad':
      return movePad(state, event);
    case 'padConnection':
      if (event.connected) state.pads.set(event.pad, new Map());
      else state.pads.delete(event.pad);
      return;
    case 'viewport':
      state.viewport = { width: event.width, height: event.height, pixelRatio: event.pixelRatio };
      if (event.insets) state.viewport = { ...state.viewport, insets: { ...event.insets } };
      return;
    case 'message':
      return world.storage.events.emit(event.name, copyData(event.payload, event.name));
    case 'asset':
      if (world.assets.status(event.name) !== 'loading') return;
      return world.assets.setStatus(event.name, event.failed ? 'failed' : 'ready');
  }
}

export function setHeld(state: InputState, control: string, down: boolean): void {
  if (down && !state.held.has(control)) notePress(state, control);
  if (down) state.held.add(control);
  else state.held.delete(control);
}

function notePress(state: InputState, control: string): void {
  // Keyboards have more keys than can be bound, and a stick's axis is no control.
  if (CONTROLS.includes(control as Control)) state.pressedControls.push(control as Control);
}

function movePad(state: InputState, { pad, control, value }: InputEvent & { type: 'pad' }): void {
  if (!state.pads.has(pad)) state.pads.set(pad, new Map());
  const values = state.pads.get(pad)!;
  if (Math.abs(value) >= PRESS_THRESHOLD && Math.abs(values.get(control) ?? 0) < PRESS_THRESHOLD) {
    state.device = 'gamepad';
    notePress(state, control);
  }
  if (value) values.set(control, value);
  else values.delete(control);
}

/** The wheel's direction counts as held for one tick, so that an axis can read it. */
function turnWheel(state: InputState): void {
  setHeld(state, 'WheelUp', state.wheel.y < 0);
  setHeld(state, 'WheelDown', state.wheel.y > 0);
}

function movePointer(
  world: World,
  state: InputState,
  { id, kind, x, y, buttons }: InputEvent & { type: 'pointer' },
): void {
  let pointer = state.pointers.find((other) => other.id === id && other.present);
  if (!pointer) state.pointers.push((pointer = createPointer(id, kind)));
  pointer.moved ||= !pointer.present || x !== pointer.canvasX || y !== pointer.canvasY;
  pointer.present = true;
  pointer.canvasX = x;
  pointer.canvasY = y;
  if (buttons & ~(pointer.buttons | pointer.consumed)) state.device = kind === 'mouse' ? 'mouse' : 'touch';
  pointer.consumed = world.local(inputClaims).pointer?.(pointer, buttons) ? buttons : 0;
  setButtons(state, pointer, buttons & ~pointer.consumed);
}

function setButtons(state: InputState, pointer: Pointer, buttons: number): void {
  const isDown = (buttons & 1) === 1;
  pointer.justPressed ||= isDown && !pointer.isDown;
  pointer.justReleased ||= !isDown && pointer.isDown;
  pointer.isDown = isDown;
  pointer.buttons = buttons;
  const anyHolds = (mouse: boolean, bit: number): boolean =>
    state.pointers.some((other) => (other.kind === 'mouse') === mouse && (other.buttons & (1 << bit)) !== 0);
  MOUSE_BUTTONS.forEach((control, bit) => setHeld(state, control, anyHolds(true, bit)));
  setHeld(state, 'Touch', anyHolds(false, 0));
}
