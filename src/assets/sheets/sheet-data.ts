import type { Rect } from '../../frame/camera';
import type { Texture } from '../source';

/** Texels that a nine-slice does not stretch. */
export interface Borders {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** One picture in a sheet. Lengths are texels, counted from the top left. */
export interface SheetFrame {
  readonly name: string;
  readonly texture: Texture;
  /** Before it was trimmed. */
  readonly width: number;
  readonly height: number;
  /** The part of the picture that was kept. */
  readonly kept: Rect;
  /** Where that part starts in the texture. */
  readonly x: number;
  readonly y: number;
  /** Whether it lies there a quarter turn clockwise. */
  readonly rotated: boolean;
  /** Texels to a world unit. */
  readonly scale: number;
  /** Its pivot, from 0 (left, bottom) to 1 (right, top). */
  readonly anchorX: number;
  readonly anchorY: number;
  /** Seconds. */
  readonly duration: number;
  readonly borders?: Borders;
  /** Aseprite's slices as they are in this frame, such as hit boxes. */
  readonly slices?: Readonly<Record<string, Rect>>;
}

/** A sheet's animation. */
export interface SheetClip {
  /** One cycle, as indices into the sheet's frames. A ping-pong's holds the way back too. */
  readonly frames: readonly number[];
  /** Seconds from the start of a cycle to the end of each of those frames. */
  readonly ends: readonly number[];
  readonly pingPong: boolean;
  /** Cycles; `Infinity` for a loop. */
  readonly repeat: number;
}

/** What a loaded sheet holds. */
export interface SheetData {
  readonly frames: readonly SheetFrame[];
  /** Indices into `frames`. */
  readonly names: ReadonlyMap<string, number>;
  readonly clips: ReadonlyMap<string, SheetClip>;
}

/** Seconds, where a file gives none. */
export const DEFAULT_DURATION = 0.1;
export const MAX_FRAMES = 65_536;

/** A frame that is neither trimmed nor turned. */
export function plainFrame(name: string, texture: Texture, { x, y, width, height }: Rect): SheetFrame {
  const kept = { x: 0, y: 0, width, height };
  const usual = { rotated: false, scale: 1, anchorX: 0.5, anchorY: 0.5, duration: DEFAULT_DURATION };
  return { name, texture, width, height, kept, x, y, ...usual };
}

export const wholeImage = (texture: Texture): SheetFrame =>
  plainFrame('', texture, { x: 0, y: 0, width: texture.width, height: texture.height });
