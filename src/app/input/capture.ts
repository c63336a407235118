import type { Frame } from '../../frame/frame';
import type { Gamepads } from './gamepads';
import type { InputQueue } from './input-queue';
import { captureKeyboard } from './keyboard';
import { PointerLock } from './pointer-lock';
import { capturePointers } from './pointers';

/** A finger on the canvas plays. It does not scroll, select, flash the canvas or bring up iOS's callout. */
const TOUCH_STYLE = {
  'touch-action': 'none',
  'user-select': 'none',
  '-webkit-user-select': 'none',
  '-webkit-touch-callout': 'none',
  '-webkit-tap-highlight-color': 'transparent',
};

export interface InputCapture {
  /** Once a display frame. */
  poll(): void;
  reconcile(frame: Frame): void;
  /** Gives the mouse back until the next frame. */
  unlock(): void;
}

export interface CaptureOptions {
  readonly canvas: HTMLCanvasElement;
  readonly queue: InputQueue;
  readonly boundControls: readonly string[];
  /** With 'canvas', keys and gamepads count only while it has the focus. */
  readonly keyboard: 'page' | 'canvas';
}

/** Turns what the player does into input events, until `signal` aborts. */
export function captureInput(
  { canvas, queue, boundControls, keyboard }: CaptureOptions,
  signal: AbortSignal,
): InputCapture {
  const bound = new Set(boundControls);
  const releaseKeys = captureKeyboard(keyboard === 'page' ? window : canvas, queue, bound, signal);
  const releasePointers = capturePointers(canvas, queue, bound, signal);
  let gamepads: Gamepads | undefined;
  const loadGamepads = (): void =>
    void import('./gamepads').then(({ captureGamepads }) => (gamepads ??= captureGamepads(queue)));
  window.addEventListener('gamepadconnected', loadGamepads, { signal });
  if (connectedGamepads().length) loadGamepads();
  const lock = new PointerLock(canvas, queue, signal);
  const releaseAll = (): void => {
    releaseKeys();
    releasePointers();
  };
  window.addEventListener('blur', releaseAll, { signal });
  const onVisibilityChange = (): void => {
    if (!document.hidden) return;
    releaseAll();
    // Polling ends with the display frames, while the game may go on.
    gamepads?.release();
  };
  document.addEventListener('visibilitychange', onVisibilityChange, { signal });

  const { style } = canvas;
  const pageCursor = style.cursor;
  const addedStyle = Object.entries({
    ...TOUCH_STYLE,
    ...(keyboard === 'page' && { outline: 'none' }),
  }).filter(([property]) => !style.getPropertyValue(property));
  for (const [property, value] of addedStyle) style.setProperty(property, value);
  // A click takes the focus from any form field.
  const addsTabIndex = !canvas.hasAttribute('tabindex');
  if (addsTabIndex) canvas.tabIndex = 0;
  let shownCursor = '';
  const showCursor = (cursor: string): void => {
    if (cursor !== shownCursor) style.cursor = (shownCursor = cursor) || pageCursor;
  };
  const restore = (): void => {
    for (const [property] of addedStyle) style.removeProperty(property);
    showCursor('');
    if (addsTabIndex) canvas.removeAttribute('tabindex');
  };
  signal.addEventListener('abort', restore, { once: true });

  return {
    poll: () => gamepads?.poll(connectedGamepads(), keyboard === 'page' || canvas.matches(':focus-within')),
    unlock: () => lock.want(false),
    reconcile({ wantsPointerLock, readsWheel, boundControls, cursor }) {
      lock.want(wantsPointerLock);
      showCursor(cursor);
      bound.clear();
      for (const control of boundControls) bound.add(control);
      if (readsWheel) bound.add('WheelUp');
    },
  };
}

function connectedGamepads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => !!pad?.connected);
  } catch {
    // An insecure page, or a frame whose policy forbids gamepads, has none.
    return [];
  }
}
