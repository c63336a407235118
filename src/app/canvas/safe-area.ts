import type { Insets } from '../../frame/input';

const PROPERTY = '--tandem-insets';
const SCREEN_INSETS = ['top', 'right', 'bottom', 'left'].map((side) => `env(safe-area-inset-${side}, 0px)`);

/** How far a canvas reaches out of the screen's safe area, if it does. */
export function insetsOf(canvas: HTMLCanvasElement): Insets | undefined {
  // Only CSS can ask for them.
  canvas.style.setProperty(PROPERTY, SCREEN_INSETS.join());
  const screen = getComputedStyle(canvas).getPropertyValue(PROPERTY).split(',').map(parseFloat);
  canvas.style.removeProperty(PROPERTY);
  if (!screen.some(Boolean)) return undefined;
  const box = canvas.getBoundingClientRect();
  const gaps = [box.top, innerWidth - box.right, innerHeight - box.bottom, box.left];
  // What lies off the screen is reached by scrolling, and so is no more covered than the edge itself.
  const [top, right, bottom, left] = gaps.map((gap, i) =>
    Math.max(Math.round(screen[i] - Math.max(gap, 0)), 0),
  );
  return top || right || bottom || left ? { top, right, bottom, left } : undefined;
}
