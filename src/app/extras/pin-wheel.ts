/**
 * Hands the wheel over a pinned element on to the canvas while `isInList`, unless the element can scroll that way itself.
 * The canvas lost the mouse when that came onto the element, so it is told again where the mouse is.
 */
export function passWheel(
  element: HTMLElement,
  canvas: HTMLCanvasElement,
  isInList: () => boolean,
  signal: AbortSignal,
): void {
  let hasLentMouse = false;
  const onWheel = (event: WheelEvent): void => {
    if (!isInList() || event.ctrlKey || canScroll(event, element)) return;
    const { clientX, clientY, deltaX, deltaY, deltaMode } = event;
    hasLentMouse = true;
    canvas.dispatchEvent(new PointerEvent('pointermove', { clientX, clientY, pointerType: 'mouse' }));
    const passed = new WheelEvent('wheel', { clientX, clientY, deltaX, deltaY, deltaMode, cancelable: true });
    if (!canvas.dispatchEvent(passed)) event.preventDefault();
  };
  const onLeave = (): void => {
    if (hasLentMouse) canvas.dispatchEvent(new PointerEvent('pointerleave', { pointerType: 'mouse' }));
    hasLentMouse = false;
  };
  element.addEventListener('wheel', onWheel, { signal, passive: false });
  element.addEventListener('pointerleave', onLeave, { signal });
}

function canScroll({ target, deltaY }: WheelEvent, outermost: HTMLElement): boolean {
  for (
    let inner = target as Element | null;
    inner && outermost.contains(inner);
    inner = inner.parentElement
  ) {
    const room = deltaY < 0 ? inner.scrollTop : inner.scrollHeight - inner.clientHeight - inner.scrollTop;
    if (room >= 1 && ['auto', 'scroll'].includes(getComputedStyle(inner).overflowY)) return true;
  }
  return false;
}
