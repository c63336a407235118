// The engine's offerInspector() does the same, but a visitor should download the inspector only on asking for it.

function toggle(): void {
  void import('tandem-engine/inspector').then(({ toggleInspector }) => toggleInspector(window.app));
}

function onKey(event: KeyboardEvent): void {
  const field = event.composedPath()[0];
  const typing =
    field instanceof HTMLElement &&
    field.matches('textarea, input:is([type=text], [type=search], :not([type]))');
  if (event.code !== 'Backquote' || typing || !window.app) return;
  event.stopPropagation();
  if (!event.repeat) toggle();
}

/** Has the backquote key open the inspector, and the page's `#inspect` button, or else a new one in its caption. */
export function connectInspector(): void {
  // In the capture phase, so that the game never hears of the key.
  addEventListener('keydown', onKey, { capture: true });
  let button = document.querySelector<HTMLElement>('#inspect');
  if (!button) {
    button = Object.assign(document.createElement('button'), { id: 'inspect', textContent: 'Inspect' });
    document.querySelector('footer')?.append(' ', button);
  }
  button.onclick = () => {
    if (!window.app) return;
    toggle();
    // Otherwise Space and Enter would go on working the button.
    window.app.canvas.focus();
  };
}
