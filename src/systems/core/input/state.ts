import { data } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';
import type { Control } from '../../../frame/controls';
import type { PointerKind, Viewport } from '../../../frame/input';
import type { Point } from '../../../math/point';
import type { ViewPoint } from '../camera/camera';
import type { Devices } from './actions';

/** The mouse, a pen, or one finger. */
export interface Pointer extends ViewPoint {
  id: number;
  kind: PointerKind;
  /** CSS pixels from the canvas's top left. */
  canvasX: number;
  canvasY: number;
  /** The left button, or contact. */
  isDown: boolean;
  justPressed: boolean;
  justReleased: boolean;
  /** Whether it moved on the canvas since the last tick. */
  moved: boolean;
  /** False once the mouse has left the canvas or the finger has lifted. */
  present: boolean;
  /** As in `PointerEvent`. */
  buttons: number;
  /** The buttons of a press that the UI has taken, which shows in no other field and in no action. */
  consumed: number;
}

/** A kind of input device. */
export type Device = 'keyboard' | 'mouse' | 'touch' | 'gamepad';

export interface InputState extends Devices {
  /** Actions, with the direction in which each is or was pressed. */
  readonly down: Map<string, -1 | 1>;
  readonly pressed: Map<string, -1 | 1>;
  readonly released: Set<string>;
  /** Actions that read as 0 until their controls are let go. */
  readonly muted: Set<string>;
  /** The values other than 0 that on-screen controls give to actions. */
  readonly driven: Map<string, number>;
  /** The ids of the pointers that hold those controls, where that is known. */
  readonly drivers: Map<string, number[]>;
  readonly pressedControls: Control[];
  device: Device;
  pointers: Pointer[];
  /** The oldest of `pointers` that is pressing, else the oldest, else the last one there was. */
  pointer: Pointer;
  text: string;
  readonly wheel: Point;
  readonly motion: Point;
  pointerLocked: boolean;
  wantsPointerLock: boolean;
  cursor: string;
  viewport: Viewport;
}

export function createPointer(id: number, kind: PointerKind): Pointer {
  const place = { x: 0, y: 0, screenX: 0, screenY: 0, canvasX: 0, canvasY: 0 };
  const edges = { justPressed: false, justReleased: false, moved: false };
  return { id, kind, ...place, ...edges, isDown: false, present: false, buttons: 0, consumed: 0 };
}

export const DEFAULT_VIEWPORT: Viewport = { width: 800, height: 600, pixelRatio: 1 };

export const InputResource = resource(
  'tandem:Input',
  {
    state: data<InputState>({
      held: new Set(),
      pads: new Map(),
      down: new Map(),
      pressed: new Map(),
      released: new Set(),
      muted: new Set(),
      driven: new Map(),
      drivers: new Map(),
      pressedControls: [],
      device: 'keyboard',
      pointers: [],
      pointer: createPointer(0, 'mouse'),
      text: '',
      wheel: { x: 0, y: 0 },
      motion: { x: 0, y: 0 },
      pointerLocked: false,
      wantsPointerLock: false,
      cursor: '',
      viewport: DEFAULT_VIEWPORT,
    }),
  },
  // It follows from a replay's log, and would differ as soon as a game gained an action.
  { traits: ['bookkeeping'] },
);
