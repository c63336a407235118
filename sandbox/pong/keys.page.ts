import type { App } from 'tandem-engine/page';

/** Hears the keys that the page handles itself: new presses that are neither a shortcut nor meant for a field. */
export function onKeys(app: App, keys: Record<string, () => unknown>): void {
  addEventListener('keydown', ({ code, repeat, ctrlKey, metaKey, altKey, target }) => {
    if (repeat || ctrlKey || metaKey || altKey) return;
    // The canvas holds the elements that stand for its menus.
    if (target === document.body || (target instanceof Node && app.canvas.contains(target))) keys[code]?.();
  });
}

/** Has a button do something, after which the keys belong to the game again. */
export function onClick(selector: string, action: () => unknown): void {
  const button = document.querySelector<HTMLElement>(selector)!;
  button.addEventListener('click', () => {
    button.blur();
    action();
  });
}
