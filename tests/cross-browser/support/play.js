// These run in the browser. Chromium is given them as text, so none may use anything outside itself.

/** Gives the canvas one size in every browser, whose own fonts would otherwise wrap the page's captions differently. */
export async function fixSize(page = window) {
  const { app } = page;
  const [width, height] = [320, 240];
  const rules = [`width: ${width}px`, `height: ${height}px`, 'position: fixed', 'inset: 0', 'flex: none'];
  app.canvas.style.cssText += rules.map((rule) => `;${rule} !important`).join('');
  for (app.redraw(); app.canvas.width !== width || app.canvas.height !== height; app.redraw())
    await new Promise((resolve) => page.requestAnimationFrame(resolve));
  // Unlike a step, this waits for the glyphs that the new size brings into view.
  await app.seek(app.stats.tick);
}

/** Plays a paused game for most of a second, with keys that most of the sandbox's games take. */
export async function play(page = window) {
  const { app } = page;
  const press = (type, code) =>
    app.canvas.dispatchEvent(
      new page.KeyboardEvent(type, { code, key: code, bubbles: true, cancelable: true }),
    );
  app.canvas.focus();
  for (const code of ['Enter', 'Enter', 'ArrowRight', 'Space']) {
    press('keydown', code);
    await app.step(10);
    press('keyup', code);
    await app.step(2);
  }
}

/** The picture as a small grid of average colours, in which rasterisers' differences at edges fade. */
export function thumbnail(page = window) {
  const [columns, rows] = [16, 10];
  const { canvas, redraw } = page.app;
  const { width, height } = canvas;
  const gl = canvas.getContext('webgl2');
  const data = new page.Uint8Array(width * height * 4);
  redraw();
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  const sums = new Array(columns * rows * 3).fill(0);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const cell = Math.floor((y * rows) / height) * columns + Math.floor((x * columns) / width);
      for (let channel = 0; channel < 3; channel++)
        sums[cell * 3 + channel] += data[(y * width + x) * 4 + channel];
    }
  }
  const cells = sums.map((sum) => Math.round((sum * columns * rows) / (width * height)));
  return { width, height, cells, colors: new Set(new Uint32Array(data.buffer)).size };
}
