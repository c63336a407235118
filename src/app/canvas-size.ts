import { backingSize } from '../frame/camera';
import { POINTER_STEPS_PER_PIXEL, type Viewport, quantize } from '../frame/input';

/** Keeps a canvas's pixels matched to its size on the screen. */
export class CanvasSize {
  viewport!: Viewport;
  /** Left and top, in CSS pixels. */
  padding: [number, number] = [0, 0];
  onChange: (viewport: Viewport) => void = () => {};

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
    const restore = (): void => {
      observer.disconnect();
      Object.assign(canvas, { width, height });
      Object.assign(style, original);
    };
    signal.addEventListener('abort', restore, { once: true });
  }

  /** Moving to another screen changes the ratio without resizing anything, so every frame looks. */
  checkPixelRatio(): void {
    if (this.viewport.pixelRatio !== devicePixelRatio) this.measure();
  }

  private measure(): void {
    const { canvas } = this;
    const style = getComputedStyle(canvas);
    const pixels = (property: string): number => parseFloat(style.getPropertyValue(property)) || 0;
    const content = (side: string, edges: string[]): number => {
      const frame = edges.reduce(
        (sum, edge) => sum + pixels(`padding-${edge}`) + pixels(`border-${edge}-width`),
        0,
      );
      const size = pixels(side) - (style.boxSizing === 'border-box' ? frame : 0);
      return quantize(size, POINTER_STEPS_PER_PIXEL * 4);
    };
    this.padding = [pixels('padding-left'), pixels('padding-top')];
    // A hidden canvas keeps its last size, so that the game's layout does not collapse.
    const last = this.viewport ?? { width: canvas.width, height: canvas.height };
    const sides = [content('width', ['left', 'right']), content('height', ['top', 'bottom'])];
    const shown = Math.min(canvas.clientWidth, ...sides) > 0;
    const [width, height] = shown ? sides : [last.width, last.height];
    if (this.viewport?.width === width && last.height === height && last.pixelRatio === devicePixelRatio)
      return;
    this.viewport = { width, height, pixelRatio: devicePixelRatio };
    [canvas.width, canvas.height] = backingSize(this.viewport);
    this.onChange(this.viewport);
  }
}
