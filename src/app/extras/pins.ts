import { describe, usageError } from '../../errors';
import { PinEdited, PinFocus, type PinPlace, PinPlaces } from '../../frame/features/pins';
import type { App } from '../app';
import { boxOf } from '../canvas/css-box';
import type { Extra } from '../extra';
import { passWheel } from './pin-wheel';
import { screenMatrix } from './screen-matrix';

const pinnedByApp = new WeakMap<App, Map<string, HTMLElement>>();

/** The elements that are pinned to a game, by id. */
export function pinnedIn(app: App): Map<string, HTMLElement> {
  return pinnedByApp.get(app) ?? pinnedByApp.set(app, new Map()).get(app)!;
}

/** Holds each element that has `data-pinned="id"` over the game's `Pinned` box of that id. */
export function pinMarkedElements(): Extra {
  const marked = [...document.querySelectorAll<HTMLElement>('[data-pinned]')];
  return pinnedElements(Object.fromEntries(marked.map((element) => [element.dataset.pinned!, element])));
}

/** Holds each element over the game's `Pinned` box of the same id. */
export function pinnedElements(elements: Readonly<Record<string, HTMLElement>>): Extra {
  return {
    name: 'pins',
    attach(app) {
      for (const [id, element] of Object.entries(elements)) pinElement(app, id, element);
    },
  };
}

/** Pins one element to a running game, until the returned function is called or the game is destroyed. */
export function pinElement(app: App, id: string, element: HTMLElement): () => void {
  if (!(element instanceof HTMLElement)) {
    throw usageError(
      `The element to pin as "${id}" is ${describe(element)}. Give an HTML element; check the selector.`,
    );
  }
  const { canvas } = app;
  const field = element.matches('input, textarea, select') ? (element as HTMLInputElement) : undefined;
  const ending = new AbortController();
  const { signal } = ending;
  const { style } = element;
  const ownStyle = style.cssText;
  const wasHidden = element.hidden;
  element.hidden = false;
  const isAdded = !element.isConnected;
  if (isAdded) canvas.after(element);
  Object.assign(style, { position: 'absolute', left: 0, top: 0, margin: 0, visibility: 'hidden' });
  Object.assign(style, { boxSizing: 'border-box', transformOrigin: '0 0' });

  pinnedIn(app).set(id, element);
  let isInList = false;
  passWheel(element, canvas, () => isInList, signal);

  let edits = 0;
  /** Whether the game has yet to see the last edit. Until then its value would undo the typing. */
  let isAhead = false;
  let isComposing = false;
  const report = (submits: boolean): void => {
    isAhead = true;
    app.send(PinEdited, { id, value: field!.value, edit: ++edits, submits });
  };

  const show = (place: PinPlace | undefined): void => {
    if (!place && element.matches(':focus-within')) canvas.focus({ preventScroll: true });
    style.visibility = place ? 'visible' : 'hidden';
    isAhead &&= !!place && place.edit !== edits && !app.playback;
    if (!place) return;
    isInList = place.isInList;
    style.width = `${place.width}px`;
    style.height = `${place.height}px`;
    style.transform = `${fromCanvas(canvas, element)} matrix(${place.matrix.join()})`;
    style.clipPath = place.inset.some((cut) => cut > 0.5) ? `inset(${place.inset.join('px ')}px)` : '';
    style.opacity = String(place.opacity);
    element.toggleAttribute('data-focused', place.focused);
    element.inert = place.disabled;
    if (field && !isAhead && !isComposing && field.value !== place.value) field.value = place.value;
  };

  const subscriptions = [
    app.on(PinPlaces, (places) => show(places.find((place) => place.id === id))),
    app.on(PinFocus, (wanted) => wanted === id && !app.playback && element.focus({ preventScroll: true })),
  ];
  field?.addEventListener('input', () => report(false), { signal });
  field?.addEventListener('compositionstart', () => (isComposing = true), { signal });
  field?.addEventListener('compositionend', () => (isComposing = false), { signal });
  const onKeyDown = (event: KeyboardEvent): void => {
    const submits = event.key === 'Enter' && element instanceof HTMLInputElement;
    if (event.isComposing || !(submits || event.key === 'Escape')) return;
    // The Enter that gave it the focus may still be held.
    if (event.repeat) return;
    if (submits) report(true);
    canvas.focus({ preventScroll: true });
  };
  field?.addEventListener('keydown', onKeyDown, { signal });

  const end = (): void => {
    if (signal.aborted) return;
    ending.abort();
    if (pinnedIn(app).get(id) === element) pinnedIn(app).delete(id);
    for (const unsubscribe of subscriptions) unsubscribe();
    style.cssText = ownStyle;
    element.inert = false;
    element.hidden = wasHidden;
    element.removeAttribute('data-focused');
    if (isAdded) element.remove();
  };
  app.signal.addEventListener('abort', end, { signal });
  app.refresh();
  return end;
}

/** The CSS transform that lays the element's pixels on those of the canvas's picture. */
function fromCanvas(canvas: HTMLCanvasElement, element: HTMLElement): string {
  const { x, y } = boxOf(canvas);
  const picture = screenMatrix(canvas).translateSelf(x.border + x.padding, y.border + y.padding);
  element.style.transform = 'none';
  // During a transition, some of the last transform is still in force.
  const own = new DOMMatrix(getComputedStyle(element).transform);
  const { a, b, c, d, e, f } = own.multiplySelf(screenMatrix(element).invertSelf()).multiplySelf(picture);
  return `matrix(${[a, b, c, d, e, f]})`;
}
