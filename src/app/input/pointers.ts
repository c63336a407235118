import { POINTER_STEPS_PER_PIXEL, type PointerKind, quantize } from '../../frame/input';
import type { InputQueue } from './input-queue';
import { placeOnCanvas } from './pointer-place';

/** CSS pixels for each `deltaMode`: a pixel, a line and a page. */
const WHEEL_UNITS = [1, 40, 800];

export const quantizePixels = (pixels: number): number => quantize(pixels, POINTER_STEPS_PER_PIXEL);

/** Listens for the mouse, pens, fingers and the wheel. Returns a function that lets go of them all. */
export function capturePointers(
  canvas: HTMLCanvasElement,
  queue: InputQueue,
  bound: ReadonlySet<string>,
  signal: AbortSignal,
): () => void {
  /** The game's ids by the browser's: 0 for the mouse, and the lowest free number for the rest. */
  const ids = new Map<number, number>();
  /** Pressed on the canvas. A drag that began elsewhere, such as selecting text, only hovers. */
  const pressed = new Set<number>();
  let lastPressWasTouch = false;

  const report = (event: PointerEvent): void => {
    const kind = (event.pointerType || 'mouse') as PointerKind;
    let id = ids.get(event.pointerId) ?? 0;
    if (kind !== 'mouse' && !id) for (id = 1; [...ids.values()].includes(id);) id++;
    ids.set(event.pointerId, id);
    const [x, y] = placeOnCanvas(canvas, event).map(quantizePixels);
    queue.push({
      type: 'pointer',
      id,
      kind,
      x,
      y,
      buttons: pressed.has(event.pointerId) ? event.buttons : 0,
    });
  };
  const forget = (pointerId: number): void => {
    const id = ids.get(pointerId);
    pressed.delete(pointerId);
    if (ids.delete(pointerId)) queue.push({ type: 'pointerGone', id: id! });
  };

  const onDown = (event: PointerEvent): void => {
    canvas.focus({ preventScroll: true });
    // A drag goes on outside the canvas. Only a real pointer that is not locked can be captured.
    if (event.isTrusted && !document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
    pressed.add(event.pointerId);
    lastPressWasTouch = event.pointerType === 'touch';
    report(event);
  };
  const onUp = (event: PointerEvent): void => {
    report(event);
    pressed.delete(event.pointerId);
    if (event.pointerType === 'touch') forget(event.pointerId);
  };
  // The middle button would start scrolling, and the side buttons would leave the page.
  const onButton = (event: MouseEvent): void => {
    const control = { 1: 'MouseMiddle', 3: 'MouseBack', 4: 'MouseForward' }[event.button];
    if (control && bound.has(control)) event.preventDefault();
  };
  // On Android and Windows, a finger that rests opens the menu.
  const onContextMenu = (event: Event): void => {
    if (lastPressWasTouch || bound.has('MouseRight')) event.preventDefault();
  };
  const onWheel = (event: WheelEvent): void => {
    if (bound.has('WheelUp') || bound.has('WheelDown')) event.preventDefault();
    const unit = WHEEL_UNITS[event.deltaMode];
    queue.push({
      type: 'wheel',
      x: quantizePixels(event.deltaX * unit),
      y: quantizePixels(event.deltaY * unit),
    });
  };

  canvas.addEventListener('pointerdown', onDown, { signal });
  canvas.addEventListener('pointermove', report, { signal });
  canvas.addEventListener('pointerup', onUp, { signal });
  canvas.addEventListener('pointerleave', (event) => forget(event.pointerId), { signal });
  canvas.addEventListener('pointercancel', (event) => forget(event.pointerId), { signal });
  // A canvas that is hidden or taken out of the page in mid-press never hears of the release.
  window.addEventListener('pointerup', ({ pointerId }) => pressed.has(pointerId) && forget(pointerId), {
    signal,
  });
  canvas.addEventListener('mousedown', onButton, { signal });
  canvas.addEventListener('mouseup', onButton, { signal });
  canvas.addEventListener('wheel', onWheel, { signal, passive: false });
  canvas.addEventListener('contextmenu', onContextMenu, { signal });
  return () => [...ids.keys()].forEach(forget);
}
