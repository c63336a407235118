import { boxOf, lineage, zoomOf } from '../canvas/css-box';

/** From an element's own CSS pixels, counted from the corner of its border, to the window's. Without perspective. */
export function screenMatrix(element: HTMLElement): DOMMatrix {
  const zoom = zoomOf(element);
  const linear = new DOMMatrix().scaleSelf(zoom);
  for (const each of lineage(element)) {
    const style = getComputedStyle(each);
    const ignoresTransform = each !== element && ['inline', 'contents'].includes(style.display);
    if (!ignoresTransform) linear.preMultiplySelf(linearTransform(style));
    // The top layer is outside its ancestors' transforms.
    if (each.matches(':is(:modal, :fullscreen, :popover-open)')) break;
  }
  const { x, y } = boxOf(element);
  const bounds = element.getBoundingClientRect();
  // Safari divides the bounds by the zoom, which shows in their width.
  const width = Math.abs(linear.a * x.outer) + Math.abs(linear.c * y.outer);
  const unit = Math.abs(bounds.width * zoom - width) < Math.abs(bounds.width - width) ? zoom : 1;
  // However the box is turned or skewed, its centre is the centre of its bounds.
  return new DOMMatrix()
    .translateSelf((bounds.x + bounds.width / 2) * unit, (bounds.y + bounds.height / 2) * unit)
    .multiplySelf(linear)
    .translateSelf(-x.outer / 2, -y.outer / 2);
}

/** What `rotate`, `scale` and `transform` do together, apart from moving. */
function linearTransform({ rotate, scale, transform }: CSSStyleDeclaration): DOMMatrix {
  const functions = [];
  if (rotate !== 'none') {
    // An angle, after nothing, the name of an axis, or a vector.
    const parts = rotate.split(' ');
    functions.push(
      parts.length === 2 ? `rotate${parts[0]}(${parts[1]})` : `rotate${parts[3] ? '3d' : ''}(${parts})`,
    );
  }
  if (scale !== 'none') functions.push(`scale(${scale.split(' ', 2)})`);
  if (transform !== 'none') functions.push(transform);
  const { a, b, c, d } = new DOMMatrix(functions.join(' '));
  return new DOMMatrix([a, b, c, d, 0, 0]);
}
