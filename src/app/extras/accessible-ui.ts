import { type OutlineChange, UiOutline, UiRequested } from '../../frame/features/outline';
import type { App } from '../app';
import type { Extra } from '../extra';
import { OutlineMirror } from './outline-mirror';
import { pinnedIn } from './pins';

/** Lets screen readers read and work the game's UI, and keeps the browser's focus and the menu's together. */
export function accessibleUi(): Extra {
  return { name: 'ui', attach: (app, signal) => new FocusBridge(app).attach(signal) };
}

class FocusBridge {
  private readonly mirror = new OutlineMirror((id) => nameOf(pinnedIn(this.app).get(id)));
  private focus: number | null = null;
  private takesTab = false;
  /** Where the page has put the focus, and the game has yet to follow. Its reports until then are old news. */
  private requested: number[] = [];
  private isFollowing = false;

  constructor(private readonly app: App) {}

  attach(signal: AbortSignal): void {
    const { app, mirror } = this;
    const { root } = mirror;
    app.canvas.append(root);
    signal.addEventListener('abort', () => root.remove(), { once: true });
    app.on(UiOutline, (change) => this.hear(change));
    root.addEventListener('click', ({ target }) => this.request(mirror.idOf(target), true));
    // A screen reader's click comes with these, which the canvas would take for a press at its corner.
    for (const type of ['pointerdown', 'pointerup'])
      root.addEventListener(type, (event) => event.stopPropagation());
    document.addEventListener('focusin', (event) => this.onFocus(event), { signal });
    document.addEventListener('keydown', (event) => this.onKey(event), { signal });
    document.addEventListener('keyup', (event) => this.onArrival(event), { signal });
  }

  private get active(): Element | null {
    return (this.app.canvas.getRootNode() as Document).activeElement ?? null;
  }

  private hear(change: OutlineChange): void {
    const { mirror, app } = this;
    const wasOnNode = mirror.root.contains(this.active);
    mirror.apply(change);
    this.takesTab = change.takesTab;
    const hasMoved = change.focus !== this.focus;
    this.focus = change.focus;
    const reached = this.requested.lastIndexOf(change.focus!);
    if (hasMoved) this.requested = reached < 0 ? [] : this.requested.slice(reached + 1);
    const isLost = wasOnNode && !mirror.root.contains(this.active);
    if (!isLost && (!hasMoved || reached >= 0)) return;
    // A mouse that passes over the menu does not take the keyboard from a field.
    const isInGame = this.active === app.canvas || this.pinnedAt(this.active) !== undefined;
    if (this.pinnedAt(this.active) === change.focus) return;
    if (wasOnNode || (isInGame && change.byKeys && !app.playback)) this.follow();
  }

  private follow(): void {
    this.isFollowing = true;
    (this.mirror.elementOf(this.focus) ?? this.app.canvas).focus({ preventScroll: true });
    this.isFollowing = false;
  }

  private request(id: number | undefined, accepts: boolean): void {
    if (id === undefined || this.app.playback) return;
    const isNew = id !== (this.requested.at(-1) ?? this.focus);
    if (isNew && this.mirror.nodes.get(id)?.isStop) this.requested.push(id);
    if (isNew || accepts || this.pinnedAt(this.active) !== id) this.app.send(UiRequested, { id, accepts });
  }

  /** The node of the pinned element that holds this one. */
  private pinnedAt(element: Element | null): number | undefined {
    const id = [...pinnedIn(this.app)].find(([, pinned]) => pinned.contains(element))?.[0];
    return id === undefined
      ? undefined
      : [...this.mirror.nodes.values()].find(({ pinned }) => pinned === id)?.id;
  }

  private onFocus(event: FocusEvent): void {
    const element = event.composedPath()[0] as Element;
    if (!this.isFollowing) this.request(this.mirror.idOf(element) ?? this.pinnedAt(element), false);
  }

  /** Tab has brought the focus to the canvas, and takes it on to the menu. */
  private onArrival(event: KeyboardEvent): void {
    if (isTab(event) && !this.takesTab && this.active === this.app.canvas) this.follow();
  }

  private onKey(event: KeyboardEvent): void {
    const { mirror, app, active } = this;
    if (!isTab(event) || event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
    const inField = this.pinnedAt(active);
    if (inField === undefined && (this.takesTab || !app.canvas.contains(active))) return;
    const stops = mirror.order.filter((id) => mirror.nodes.get(id)!.isStop);
    const at = stops.indexOf(inField ?? mirror.idOf(active) ?? this.focus!);
    if (
      at < 0 ||
      hasMoreStops(pinnedIn(app).get(mirror.nodes.get(stops[at])!.pinned!), active, event.shiftKey)
    )
      return;
    const next = mirror.nodes.get(stops[at + (event.shiftKey ? -1 : 1)]);
    if (!next) return this.letOut(stops);
    event.preventDefault();
    const pinned = pinnedIn(app).get(next.pinned!);
    const field = pinned && (pinned.matches(TABBABLE) ? pinned : pinned.querySelector<HTMLElement>(TABBABLE));
    field?.focus({ preventScroll: true });
    // A field that is scrolled out of sight can have the focus, but one that is hidden cannot.
    if (!field || this.active !== field) mirror.elementOf(next.id)!.focus({ preventScroll: true });
  }

  /** Past either end of the menu, the browser takes the focus to whatever the page has before or after the canvas. */
  private letOut(stops: readonly number[]): void {
    const { app, mirror } = this;
    const pinned = stops.flatMap((id) => pinnedIn(app).get(mirror.nodes.get(id)!.pinned!) ?? []);
    const passed = [
      app.canvas,
      ...pinned.flatMap((element) => [element, ...element.querySelectorAll(TABBABLE)]),
    ];
    const indices = passed.map((element) => element.getAttribute('tabindex'));
    if (!app.canvas.contains(this.active)) this.follow();
    for (const element of passed) element.setAttribute('tabindex', '-1');
    setTimeout(() =>
      passed.forEach((element, i) =>
        indices[i] === null
          ? element.removeAttribute('tabindex')
          : element.setAttribute('tabindex', indices[i]),
      ),
    );
  }
}

/** With Shift, WebKit on Linux gives no name to the key. */
const isTab = ({ key, code }: KeyboardEvent): boolean =>
  key === 'Tab' || (key === 'Unidentified' && code === 'Tab');

const TABBABLE = ':is(input, textarea, select, button, a[href], [tabindex]):not(:disabled, [tabindex="-1"])';

/** Whether Tab has further to go inside a pinned element, such as a form. */
function hasMoreStops(pinned: HTMLElement | undefined, active: Element | null, backwards: boolean): boolean {
  const inner = [...(pinned?.querySelectorAll(TABBABLE) ?? [])];
  return inner.includes(active!) && active !== inner.at(backwards ? 0 : -1);
}

function nameOf(element: HTMLElement | undefined): string {
  const field = element as HTMLInputElement | undefined;
  return field?.getAttribute('aria-label') || field?.labels?.[0]?.textContent || field?.placeholder || '';
}
