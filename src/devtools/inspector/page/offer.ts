import type { App } from '../../../app/app';
import { toggleInspector } from './inspector';
import { make } from './parts';

const BUTTON_STYLE =
  'position:fixed;z-index:1999;left:8px;bottom:8px;padding:6px 12px;border:1px solid #3a3d4d;border-radius:4px;' +
  'color:#e4e6ee;background:#17181fcc;font:12px/1.4 system-ui,sans-serif;cursor:pointer';

/** Puts an Inspect button in a corner of the window. It and the backquote key open and close the inspector. */
export function offerInspector(app: App): void {
  const { signal } = app.session.parts;
  if (signal.aborted) return;
  const button = make('button', { className: 'tandem-inspect', title: 'Inspect the game (`)' }, 'Inspect');
  button.style.cssText = BUTTON_STYLE;
  button.onclick = () => {
    toggleInspector(app);
    // Otherwise Space and Enter would go on working the button.
    app.canvas.focus();
  };
  const onKey = (event: KeyboardEvent): void => {
    const [field] = event.composedPath();
    const isTyping =
      field instanceof HTMLElement &&
      (field.isContentEditable || field.matches('textarea, input:not([type=checkbox], [type=range])'));
    if (event.code !== 'Backquote' || isTyping) return;
    event.stopPropagation();
    if (!event.repeat) toggleInspector(app);
  };
  // In the capture phase, so that the game never hears of the key.
  addEventListener('keydown', onKey, { capture: true, signal });
  document.body.append(button);
  signal.addEventListener('abort', () => button.remove(), { once: true });
}
