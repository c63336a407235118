import { copyData } from '../../ecs/plain-data';
import { MOUSE_BUTTONS } from '../../frame/controls';
import type { InputEvent } from '../../frame/input';
import { canvasToWorld } from '../camera/camera';
import type { World } from '../world';
import { readAxis } from './actions';
import { type InputState, type Pointer, createPointer } from './state';

/** How far a stick or trigger must go to count as a press. */
const PRESS_THRESHOLD = 0.5;
const WHEEL_CONTROLS = ['WheelUp', 'WheelDown'];

/** Forgets the last tick's edges, then applies what has happened since, one event at a time. */
export function applyInput(world: World, events: readonly InputEvent[]): void {
  const { state } = world.input;
  state.pressed.clear();
  state.released.clear();
  state.text = '';
  state.wheel.x = state.wheel.y = state.motion.x = state.motion.y = 0;
  clearEdges(state.pointer);
  state.pointers = state.pointers.filter((pointer) => clearEdges(pointer).present);
  for (const control of WHEEL_CONTROLS) if (state.held.delete(control)) updateActions(world, state);

  for (const event of events) {
    applyEvent(world, state, event);
    updateActions(world, state);
  }
  state.pointer =
    state.pointers.find((pointer) => pointer.justPressed || pointer.isDown || pointer.justReleased) ??
    state.pointers[0] ??
    state.pointer;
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

function applyEvent(world: World, state: InputState, event: InputEvent): void {
  switch (event.type) {
    case 'key':
      return setHeld(state, event.code, event.down);
    case 'text':
      state.text += event.text;
      return;
    case 'pointer':
      return movePointer(state, event);
    case 'pointerGone':
      for (const pointer of state.pointers) {
        if (pointer.id !== event.id) continue;
        setButtons(state, pointer, 0);
        pointer.present = false;
      }
      return;
    case 'pointerLock':
      state.pointerLocked = event.locked;
      return;
    case 'motion':
    case 'wheel':
      state[event.type].x += event.x;
      state[event.type].y += event.y;
      if (event.type === 'wheel' && event.y) turnWheel(state);
      return;
    case 'pad':
      if (!state.pads.has(event.pad)) state.pads.set(event.pad, new Map());
      if (event.value) state.pads.get(event.pad)!.set(event.control, event.value);
      else state.pads.get(event.pad)!.delete(event.control);
      return;
    case 'padConnection':
      if (event.connected) state.pads.set(event.pad, new Map());
      else state.pads.delete(event.pad);
      return;
    case 'viewport':
      state.viewport = { width: event.width, height: event.height, pixelRatio: event.pixelRatio };
      return;
    case 'message':
      return world.storage.events.emit(event.name, copyData(event.payload, event.name));
    case 'asset':
      if (world.assets.status(event.name) !== 'loading') return;
      return world.assets.setStatus(event.name, event.failed ? 'failed' : 'ready');
  }
}

function setHeld(state: InputState, control: string, down: boolean): void {
  if (down) state.held.add(control);
  else state.held.delete(control);
}

/** The wheel's direction counts as held for one tick, so that an axis can read it. */
function turnWheel(state: InputState): void {
  setHeld(state, 'WheelUp', state.wheel.y < 0);
  setHeld(state, 'WheelDown', state.wheel.y > 0);
}

function movePointer(state: InputState, { id, kind, x, y, buttons }: InputEvent & { type: 'pointer' }): void {
  let pointer = state.pointers.find((other) => other.id === id && other.present);
  if (!pointer) state.pointers.push((pointer = createPointer(id, kind)));
  pointer.moved ||= !pointer.present || x !== pointer.canvasX || y !== pointer.canvasY;
  pointer.present = true;
  pointer.canvasX = x;
  pointer.canvasY = y;
  setButtons(state, pointer, buttons);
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

/** Runs after every event, so that a press and its release between two ticks both leave an edge. */
function updateActions(world: World, state: InputState): void {
  for (const [action, binding] of world.input.bindings) {
    const value = readAxis(state, binding);
    const direction = value >= PRESS_THRESHOLD ? 1 : value <= -PRESS_THRESHOLD ? -1 : undefined;
    if (direction === state.down.get(action)) continue;
    if (state.down.delete(action)) state.released.add(action);
    if (!direction) continue;
    state.down.set(action, direction);
    state.pressed.set(action, direction);
  }
}
