/** The element and those that it is drawn inside, innermost first, through slots and shadow roots. */
export function* lineage(element: Element): Generator<Element> {
  let next: Element | undefined = element;
  while (next) {
    yield next;
    next = next.assignedSlot ?? next.parentElement ?? (next.parentNode as ShadowRoot | null)?.host;
  }
}

/** The CSS `zoom` of the element and its ancestors together. Safari has no `currentCSSZoom`. */
export function zoomOf(element: Element): number {
  let zoom = 1;
  for (const each of lineage(element)) zoom *= parseFloat(getComputedStyle(each).zoom) || 1;
  return zoom;
}

/** One direction of an element's box, in its own CSS pixels: before any zoom or transform. */
export interface Extent {
  /** At the left or the top. */
  readonly border: number;
  readonly padding: number;
  readonly content: number;
  /** With the padding and the border of both sides. */
  readonly outer: number;
}

/** An element's border, padding and content, across and down. */
export function boxOf(element: Element): { x: Extent; y: Extent } {
  const style = getComputedStyle(element);
  const pixels = (property: string): number => parseFloat(style.getPropertyValue(property)) || 0;
  const extent = (size: string, start: string, end: string): Extent => {
    const border = pixels(`border-${start}-width`);
    const padding = pixels(`padding-${start}`);
    const frame = border + padding + pixels(`padding-${end}`) + pixels(`border-${end}-width`);
    const content = pixels(size) - (style.boxSizing === 'border-box' ? frame : 0);
    return { border, padding, content, outer: content + frame };
  };
  return { x: extent('width', 'left', 'right'), y: extent('height', 'top', 'bottom') };
}
