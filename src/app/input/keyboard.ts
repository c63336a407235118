import type { InputQueue } from './input-queue';

/** Listens for keys on `target`. Returns a function that releases all that are held. */
export function captureKeyboard(
  target: Window | HTMLElement,
  queue: InputQueue,
  bound: ReadonlySet<string>,
  signal: AbortSignal,
): () => void {
  const held = new Set<string>();
  const release = (code: string): void => {
    if (held.delete(code)) queue.push({ type: 'key', code, down: false });
  };
  const releaseAll = (): void => held.forEach(release);
  const isBound = (modifier: string): boolean =>
    bound.has(`${modifier}Left`) || bound.has(`${modifier}Right`);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing || belongsToPage(event)) return;
    const { code, key } = event;
    const typesWithAltGr = event.getModifierState('AltGraph');
    const isShortcut =
      (event.ctrlKey && !isBound('Control')) ||
      (event.metaKey && !isBound('Meta')) ||
      (event.altKey && !isBound('Alt'));
    if (bound.has(code) && !isShortcut) event.preventDefault();
    // Keys that type nothing have names, such as "Enter", of several characters.
    if ([...(key ?? '')].length === 1 && (typesWithAltGr || !(event.ctrlKey || event.metaKey))) {
      queue.push({ type: 'text', text: key });
    }
    if (!code || held.has(code) || (isShortcut && !typesWithAltGr && bound.has(code))) return;
    held.add(code);
    queue.push({ type: 'key', code, down: true });
  };

  const onKeyUp = (event: KeyboardEvent): void => {
    // macOS sends no keyup for keys that were let go while Meta was down.
    if (event.key === 'Meta' || event.code?.startsWith('Meta')) releaseAll();
    else release(event.code);
  };

  (target as HTMLElement).addEventListener('keydown', onKeyDown, { signal });
  window.addEventListener('keyup', onKeyUp, { signal, capture: true });
  // A canvas holds the elements that stand for its menus, and keys go on counting while one of those has the focus.
  const onBlur = ({ relatedTarget }: FocusEvent): void => {
    if (!(target instanceof Node && target.contains(relatedTarget as Node))) releaseAll();
  };
  (target as HTMLElement).addEventListener('blur', onBlur, { signal });
  if (target instanceof Node) target.addEventListener('focusout', onBlur, { signal });
  return releaseAll;
}

/** Whether the key is meant for a form field, or works a focused button or link. */
function belongsToPage(event: KeyboardEvent): boolean {
  const element = event.composedPath()[0];
  if (!(element instanceof HTMLElement)) return false;
  const isButton = element.matches(
    'button, a[href], summary, input:is([type=button], [type=checkbox], [type=submit])',
  );
  if (isButton) return ['Enter', 'NumpadEnter', 'Space', 'Tab'].includes(event.code);
  return element.isContentEditable || element.matches('input, textarea, select');
}
