import type { Marks } from '../worker/marks';
import { type Context, make } from './parts';

const COLORS = { solid: '#5dff8f', sensor: '#ffd84d', selected: '#ff5df0' };

/** A sheet over the game's canvas. It shows colliders and the selection, and takes the clicks that pick. */
export function createOverlay(
  context: Context,
  signal: AbortSignal,
  onPick: () => void,
): { element: HTMLElement; switches: HTMLElement[]; stopPicking(): void } {
  const { app, call, act } = context;
  const { size } = app.session.parts;
  const sheet = make('canvas', { className: 'overlay' });
  const picking = make('input', {
    type: 'checkbox',
    onchange: () => sheet.classList.toggle('picking', picking.checked),
  });
  const colliders = make('input', { type: 'checkbox' });

  sheet.onclick = ({ offsetX, offsetY }) =>
    act(async () => {
      const { viewport } = size;
      const [x, y] = [
        (offsetX / sheet.clientWidth) * viewport.width,
        (offsetY / sheet.clientHeight) * viewport.height,
      ];
      await call('beginPick', viewport, x, y);
      await app.session.pump.step(0).catch(() => {});
      const hits = await call('finishPick');
      // Another click on the same place reaches what lies behind.
      const next = hits.findIndex(({ ref }) => ref === context.selected?.ref) + 1;
      context.selected = hits[next] ?? hits[0];
      onPick();
    });

  function paint({ outlines, cut, selected }: Marks): void {
    const { width, height, pixelRatio } = size.viewport;
    Object.assign(sheet, { width: width * pixelRatio, height: height * pixelRatio });
    const pen = sheet.getContext('2d')!;
    pen.scale(pixelRatio, pixelRatio);
    pen.lineWidth = 2;
    for (const { sensor, points } of outlines) {
      pen.strokeStyle = sensor ? COLORS.sensor : COLORS.solid;
      pen.beginPath();
      for (const point of points) pen.lineTo(...point);
      pen.closePath();
      pen.stroke();
    }
    pen.fillStyle = COLORS.sensor;
    if (cut) pen.fillText(`Only the first ${outlines.length} colliders are outlined.`, 8, height - 8);
    if (!selected) return;
    pen.strokeStyle = COLORS.selected;
    pen.beginPath();
    pen.arc(...selected, 9, 0, 2 * Math.PI);
    pen.stroke();
  }

  void (async () => {
    for (let painted = ''; !signal.aborted; await new Promise(requestAnimationFrame)) {
      const { left, top, width, height } = contentBox(app.canvas);
      sheet.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
      const selected = context.selected?.ref ?? null;
      const wanted = [
        colliders.checked,
        selected,
        (colliders.checked || selected) && app.stats.frames,
      ].join();
      if (wanted === painted) continue;
      painted = wanted;
      // The panels report a worker that does not answer.
      await call('marks', size.viewport, colliders.checked, selected).then(paint, () => {});
    }
  })();
  return {
    element: sheet,
    stopPicking: () => void (picking.checked && picking.click()),
    switches: [make('label', {}, picking, 'Pick'), make('label', {}, colliders, 'Colliders')],
  };
}

function contentBox(canvas: HTMLCanvasElement): DOMRect {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const style = getComputedStyle(canvas);
  const inset = (side: 'Left' | 'Top' | 'Right' | 'Bottom'): number =>
    (parseFloat(style[`padding${side}`]) + parseFloat(style[`border${side}Width`])) *
    (width / canvas.offsetWidth);
  return new DOMRect(
    left + inset('Left'),
    top + inset('Top'),
    width - inset('Left') - inset('Right'),
    height - inset('Top') - inset('Bottom'),
  );
}
