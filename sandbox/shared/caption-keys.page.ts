/** Lets a finger press the keys that a caption names, as in `<kbd data-code="KeyR">R</kbd>`. */
export function connectCaptionKeys(): void {
  for (const key of document.querySelectorAll<HTMLElement>('kbd[data-code]')) {
    const send = (type: string): boolean =>
      dispatchEvent(new KeyboardEvent(type, { code: key.dataset.code }));
    key.onpointerdown = ({ pointerId }) => {
      key.setPointerCapture(pointerId);
      send('keydown');
    };
    key.onlostpointercapture = () => send('keyup');
    // A long press would otherwise open a menu, and let the key go.
    key.oncontextmenu = () => false;
  }
}
