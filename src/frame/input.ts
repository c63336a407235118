import type { PadAxis, PadButton } from './controls';

/** The canvas as the page lays it out. */
export interface Viewport {
  /** CSS pixels. */
  readonly width: number;
  readonly height: number;
  readonly pixelRatio: number;
  /** How far a notch, a rounded corner or the system's bars reach in from each edge. Absent where none does. */
  readonly insets?: Insets;
}

/** CSS pixels from each edge of the canvas. */
export interface Insets {
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly left: number;
}

/** What a pointer is. */
export type PointerKind = 'mouse' | 'touch' | 'pen';

/** What a player does, as the shared part of a game gets it. `player` is their index. */
export type PlayerEvent =
  /** Also gives a new name to a player who is there. */
  | { type: 'join'; player: number; name: string }
  | { type: 'leave'; player: number }
  | { type: 'away'; player: number; away: boolean }
  | { type: 'action'; player: number; name: string; value: number }
  | { type: 'value'; player: number; name: string; values: number[] }
  /** Its fields are in JSON, so that the sender and everybody else read the very same. */
  | { type: 'command'; player: number; name: string; json: string };

/** Everything that reaches a game from outside. It applies before the next tick, in order. */
export type InputEvent =
  | { type: 'key'; code: string; down: boolean }
  | { type: 'text'; text: string }
  /** `x` and `y` are CSS pixels from the canvas's top left; `buttons` as in `PointerEvent`. */
  | { type: 'pointer'; id: number; kind: PointerKind; x: number; y: number; buttons: number }
  | { type: 'pointerGone'; id: number }
  | { type: 'pointerLock'; locked: boolean }
  /** Mouse movement under pointer lock, and scrolling: CSS pixels, right and down. */
  | { type: 'motion' | 'wheel'; x: number; y: number }
  | { type: 'pad'; pad: number; control: PadButton | PadAxis; value: number }
  | { type: 'padConnection'; pad: number; connected: boolean }
  | ({ type: 'viewport' } & Viewport)
  | { type: 'message'; name: string; payload: unknown }
  | { type: 'asset'; name: string; failed: boolean }
  | PlayerEvent;

/** Analogue values are rounded to steps that a log can hold exactly and briefly. */
export const POINTER_STEPS_PER_PIXEL = 16;
export const PAD_STEPS = 128;

export function quantize(value: number, steps: number): number {
  // Adding 0 turns -0, which JSON cannot hold, into 0.
  return Math.round(value * steps) / steps + 0;
}
