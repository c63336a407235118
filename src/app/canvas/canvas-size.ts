import { backingSize } from '../../frame/camera';
import { POINTER_STEPS_PER_PIXEL, type Viewport, quantize } from '../../frame/input';
import { boxOf, zoomOf } from './css-box';
import { insetsOf } from './safe-area';

/** Keeps a canvas's pixels matched to its size on the screen. */
export class CanvasSize {
  viewport!: Viewport;
  onChange: (viewport: Viewport) => void = () => {};
  /** The `devicePixelRatio` of the last measurement. */
  private screenRatio = 0;
  /** The width and height that the browser has snapped the picture to, where it tells. */
  private devicePixels: number[] = [];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    signal: AbortSignal,
  ) {
    const { width, height, style } = canvas;
    const original = {
      contain: style.contain,
      containIntrinsicSize: style.containIntrinsicSize,
      aspectRatio: style.aspectRatio,
    };
    // Where CSS gives no size, a canvas is as large as its pixels, and would grow with every resize at a
    // pixel ratio above 1. This pins that fallback to the size that the page wrote.
    if (/^(auto|$)/.test(getComputedStyle(canvas).aspectRatio)) style.aspectRatio = `${width} / ${height}`;
    Object.assign(style, { contain: 'size', containIntrinsicSize: `${width}px ${height}px` });

    this.measure();
    const observer = new ResizeObserver(() => this.measure());
    observer.observe(canvas);
    const deviceObserver = new ResizeObserver(([entry]) => {
      const [{ inlineSize, blockSize }] = entry.devicePixelContentBoxSize;
      const isHorizontal = getComputedStyle(canvas).writingMode.startsWith('horizontal');
      this.devicePixels = isHorizontal ? [inlineSize, blockSize] : [blockSize, inlineSize];
      this.measure();
    });
    // Safari has no such box, and throws when it is asked for.
    if ('devicePixelContentBoxSize' in ResizeObserverEntry.prototype)
      deviceObserver.observe(canvas, { box: 'device-pixel-content-box' });
    // Turning a phone over moves its notch, and resizes nothing.
    screen.orientation?.addEventListener('change', () => this.measure(), { signal });
    const restore = (): void => {
      observer.disconnect();
      deviceObserver.disconnect();
      Object.assign(canvas, { width, height });
      Object.assign(style, original);
    };
    signal.addEventListener('abort', restore, { once: true });
  }

  /** Moving to another screen changes the ratio without resizing anything, so every frame looks. */
  checkPixelRatio(): void {
    if (this.screenRatio !== devicePixelRatio) this.measure();
  }

  private measure(): void {
    const { canvas } = this;
    this.screenRatio = devicePixelRatio;
    const pixelRatio = devicePixelRatio * zoomOf(canvas);
    const { x, y } = boxOf(canvas);
    const sides = [x, y].map(({ content }, i) => snap(content, pixelRatio, this.devicePixels[i]));
    // A hidden canvas keeps its last size, so that the game's layout does not collapse.
    const last = this.viewport ?? { width: canvas.width, height: canvas.height };
    const shown = Math.min(canvas.clientWidth, ...sides) > 0;
    const [width, height] = shown ? sides : [last.width, last.height];
    const insets = shown ? insetsOf(canvas) : last.insets;
    const viewport = { width, height, pixelRatio, ...(insets && { insets }) };
    if (JSON.stringify(viewport) === JSON.stringify(this.viewport)) return;
    this.viewport = viewport;
    [canvas.width, canvas.height] = backingSize(this.viewport);
    this.onChange(this.viewport);
  }
}

/**
 * A side in CSS pixels, changed by less than a device pixel where that makes it round to `devicePixels`. Under an
 * emulated ratio, or one that the page has overridden, the browser still counts the real screen's pixels, so a
 * count that is further off is ignored.
 */
function snap(cssPixels: number, pixelRatio: number, devicePixels: number | undefined): number {
  const side = quantize(cssPixels, POINTER_STEPS_PER_PIXEL * 4);
  const exact = side * pixelRatio;
  if (!devicePixels || devicePixels === Math.round(exact) || Math.abs(devicePixels - exact) >= 1) return side;
  return devicePixels / pixelRatio;
}
