import type { Vec2 } from '../../math/point';
import { boxOf, zoomOf } from '../canvas/css-box';

let countsBorder: boolean | undefined;

/** Where an event on the canvas is, in the canvas's own CSS pixels from the top left of its picture. */
export function placeOnCanvas(canvas: HTMLCanvasElement, event: MouseEvent): Vec2 {
  const { x, y } = boxOf(canvas);
  const zoom = zoomOf(canvas);
  const withBorder = (x.border > 0 || y.border > 0) && (countsBorder ??= offsetsCountBorder());
  // The browser has undone every transform in these offsets, but not the zoom.
  return [
    event.offsetX / zoom - x.padding - (withBorder ? x.border : 0),
    event.offsetY / zoom - y.padding - (withBorder ? y.border : 0),
  ];
}

/** Offsets should count from inside an element's border. In Safari they count from outside it. */
function offsetsCountBorder(): boolean {
  const probe = document.documentElement.appendChild(document.createElement('div'));
  const offsetWith = (border: string): number => {
    let offset = 0;
    probe.style.cssText = `all:initial;position:fixed;left:0;top:0;border-left:${border}`;
    probe.addEventListener('probe', (event) => (offset = (event as MouseEvent).offsetX), { once: true });
    probe.dispatchEvent(new MouseEvent('probe', { clientX: 50, view: window }));
    return offset;
  };
  const unmoved = offsetWith('none') === offsetWith('20px solid');
  probe.remove();
  return unmoved;
}
