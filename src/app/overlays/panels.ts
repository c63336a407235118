import { type ErrorCode, TandemError } from '../../errors';

const PANEL_STYLE =
  'position:absolute;left:0;top:0;text-align:left;z-index:1000;margin:0;box-sizing:border-box;font:12px/1.5 ui-monospace,monospace';
const errorPanels = new WeakMap<HTMLCanvasElement, { error: Error; remove(): void }>();
const claims = new WeakMap<HTMLCanvasElement, ErrorCode | undefined>();

/** A box for text, to lie over the canvas. */
export function createPanel(style: string): HTMLElement {
  const panel = document.createElement('pre');
  panel.style.cssText = `${PANEL_STYLE};${style}`;
  return panel;
}

/** Lays an absolutely positioned element on a canvas's top left corner. Its `left` and `top` must be in pixels. */
export function placePanel(panel: HTMLElement, canvas: HTMLCanvasElement): void {
  if (!panel.isConnected) {
    if (canvas.isConnected) canvas.after(panel);
    else document.body.append(panel);
  }
  // Measured on the screen, since offsets know nothing of transforms, scrolled boxes or a fixed canvas.
  const [target, actual] = [canvas, panel].map((element) => element.getBoundingClientRect());
  const scale = actual.width / panel.offsetWidth || 1;
  for (const side of ['left', 'top'] as const) {
    panel.style[side] = `${parseFloat(panel.style[side]) + (target[side] - actual[side]) / scale}px`;
  }
}

/**
 * Shows an error over a game's canvas, as `start` does when it has no `onError`. A production build leaves out the
 * stack. A click or Escape dismisses it, and calls `onDismiss`.
 */
export function showError(canvas: HTMLCanvasElement, error: Error, onDismiss?: () => void): void {
  if (isClaimed(canvas, error)) return;
  hideError(canvas);
  const panel = createPanel(
    'padding:16px;overflow:auto;white-space:pre-wrap;overflow-wrap:anywhere;color:#ffe3e3;background:#3b0d12f2',
  );
  panel.role = 'alert';
  panel.textContent =
    process.env.NODE_ENV !== 'production' ? `${error.message}\n\n${framesOf(error)}`.trim() : error.message;
  const dismiss = (): void => {
    hideError(canvas);
    onDismiss?.();
  };
  // Selecting the text, to copy it, also ends in a click.
  panel.onclick = () => getSelection()?.isCollapsed !== false && dismiss();
  const onKey = (event: KeyboardEvent): void => {
    if (event.code !== 'Escape') return;
    // Or the same press would also work the game's menu.
    event.stopPropagation();
    dismiss();
  };
  addEventListener('keydown', onKey, true);
  const fit = (): void => {
    panel.style.width = `${Math.max(canvas.offsetWidth, 320)}px`;
    panel.style.maxHeight = `${Math.max(canvas.offsetHeight, 160)}px`;
    placePanel(panel, canvas);
  };
  fit();
  const observer = new ResizeObserver(fit);
  for (const element of [canvas, document.documentElement]) observer.observe(element);
  const remove = (): void => {
    observer.disconnect();
    removeEventListener('keydown', onKey, true);
    panel.remove();
  };
  errorPanels.set(canvas, { error, remove });
  // Nothing can lie over a canvas that fills the screen by itself.
  if (document.fullscreenElement === canvas) void document.exitFullscreen();
}

/** Takes away what `showError` shows over a canvas. With `error`, only if that is the one shown. */
export function hideError(canvas: HTMLCanvasElement, error?: Error): void {
  const shown = errorPanels.get(canvas);
  if (!shown || (error && shown.error !== error)) return;
  shown.remove();
  errorPanels.delete(canvas);
}

const isClaimed = (canvas: HTMLCanvasElement, error: Error): boolean =>
  error instanceof TandemError && error.code === claims.get(canvas);

/**
 * For a half that tells the player of one kind of error in its own way: `showError` passes over errors with this code,
 * until this is called without one.
 */
export function claimErrors(canvas: HTMLCanvasElement, code?: ErrorCode): void {
  claims.set(canvas, code);
  const shown = errorPanels.get(canvas);
  if (shown && isClaimed(canvas, shown.error)) hideError(canvas);
}

/** Where it happened, unless that is only the place where the engine noticed. */
function framesOf(error: Error): string {
  if (error instanceof TandemError && !error.system) return '';
  // Some engines put the message first.
  return (error.stack ?? '').split(`${error.message}\n`).at(-1)!;
}
