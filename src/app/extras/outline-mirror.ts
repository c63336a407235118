import type { OutlineChange, OutlineNode } from '../../frame/features/outline';

/**
 * Keeps an element for each of the UI's nodes inside the canvas, where browsers draw nothing, and screen readers and the
 * focus still reach.
 */
export class OutlineMirror {
  readonly root = document.createElement('div');
  readonly nodes = new Map<number, OutlineNode>();
  /** In reading order. */
  order: readonly number[] = [];
  private readonly elements = new Map<number, HTMLElement>();
  private readonly ids = new WeakMap<EventTarget, number>();
  private readonly list = this.root.appendChild(document.createElement('div'));
  /** A live region is heard only if it was there before its text. */
  private readonly announcer = this.root.appendChild(document.createElement('div'));

  /** `pinnedName` gives the name of one of the page's own elements. */
  constructor(private readonly pinnedName: (id: string) => string) {
    this.announcer.setAttribute('aria-live', 'polite');
  }

  elementOf(id: number | null): HTMLElement | undefined {
    return id === null ? undefined : this.elements.get(id);
  }

  idOf(element: EventTarget | null): number | undefined {
    return element ? this.ids.get(element) : undefined;
  }

  apply({ changed, order }: OutlineChange): void {
    const news = changed.filter(({ id, name, isLive }) => isLive && name !== this.nodes.get(id)?.name);
    if (news.length) this.announcer.textContent = news.map(({ name }) => name).join(' ');
    const regrouped = changed.some(({ id, group }) => group !== this.nodes.get(id)?.group);
    for (const node of changed) this.describe(node);
    if (order || regrouped) this.arrange(order ?? this.order);
  }

  private describe(node: OutlineNode): void {
    const { id, role, range, isOn } = node;
    const element = this.elements.get(id) ?? document.createElement('div');
    this.elements.set(id, element);
    this.ids.set(element, id);
    const name = (node.pinned !== undefined && this.pinnedName(node.pinned)) || node.name;
    const isWorked = role === 'button' || role === 'switch' || role === 'slider';
    const attributes = {
      role: role === 'text' ? undefined : role,
      tabindex: isWorked ? -1 : undefined,
      'aria-label': (role !== 'text' && name) || undefined,
      'aria-description': node.description || undefined,
      'aria-disabled': node.disabled || undefined,
      'aria-checked': role === 'switch' ? isOn : undefined,
      'aria-pressed': role === 'button' ? isOn : undefined,
      'aria-valuenow': range?.[0],
      'aria-valuemin': range?.[1],
      'aria-valuemax': range?.[2],
    };
    for (const [key, value] of Object.entries(attributes)) {
      if (value === undefined) element.removeAttribute(key);
      else if (element.getAttribute(key) !== String(value)) element.setAttribute(key, String(value));
    }
    const text = role === 'text' ? name : '';
    if (role !== 'dialog' && element.textContent !== text) element.textContent = text;
    this.nodes.set(id, node);
  }

  /** It moves only what is out of place, since an element that is moved loses the focus. */
  private arrange(order: readonly number[]): void {
    const kept = new Set(order);
    for (const [id, element] of this.elements) {
      if (kept.has(id)) continue;
      element.remove();
      this.elements.delete(id);
      this.nodes.delete(id);
    }
    if (![...this.nodes.values()].some(({ isLive }) => isLive)) this.announcer.textContent = '';
    this.order = order.filter((id) => this.nodes.has(id));
    const lastIn = new Map<HTMLElement, HTMLElement>();
    for (const id of this.order) {
      const element = this.elements.get(id)!;
      const parent = this.elementOf(this.nodes.get(id)!.group) ?? this.list;
      const next = lastIn.has(parent) ? lastIn.get(parent)!.nextSibling : parent.firstChild;
      if (next !== element) parent.insertBefore(element, next);
      lastIn.set(parent, element);
    }
  }
}
