const PANEL_STYLE =
  'position:absolute;z-index:1000;margin:0;box-sizing:border-box;font:12px/1.5 ui-monospace,monospace';
const errorPanels = new WeakMap<HTMLCanvasElement, HTMLElement>();

/** A box for text, to lie over the canvas. */
export function createPanel(style: string): HTMLElement {
  const panel = document.createElement('pre');
  panel.style.cssText = `${PANEL_STYLE};${style}`;
  return panel;
}

export function placePanel(panel: HTMLElement, canvas: HTMLCanvasElement): void {
  if (!panel.isConnected) {
    if (canvas.isConnected) canvas.after(panel);
    else document.body.append(panel);
  }
  Object.assign(panel.style, { left: `${canvas.offsetLeft}px`, top: `${canvas.offsetTop}px` });
}

/** Shows an error over a game's canvas, as `start` does when it has no `onError`. A click dismisses it. */
export function showError(canvas: HTMLCanvasElement, error: Error): void {
  hideError(canvas);
  const panel = createPanel(
    'padding:16px;overflow:auto;white-space:pre-wrap;color:#ffe3e3;background:#3b0d12f2',
  );
  const frames = (error.stack ?? '').replace(String(error), '').replace(/^\n/, '');
  panel.role = 'alert';
  panel.textContent = `${error.message}\n\n${frames}`;
  panel.style.width = `${Math.max(canvas.offsetWidth, 320)}px`;
  panel.style.maxHeight = `${Math.max(canvas.offsetHeight, 160)}px`;
  // Selecting the text, to copy it, also ends in a click.
  panel.onclick = () => getSelection()?.isCollapsed !== false && hideError(canvas);
  errorPanels.set(canvas, panel);
  placePanel(panel, canvas);
  // Nothing can lie over a canvas that fills the screen by itself.
  if (document.fullscreenElement === canvas) void document.exitFullscreen();
}

export function hideError(canvas: HTMLCanvasElement): void {
  errorPanels.get(canvas)?.remove();
  errorPanels.delete(canvas);
}
