import { lineage } from '../../../app/canvas/css-box';

/** CSS pixels. In a window that is too narrow for a game beside it, the inspector takes a share of the height. */
const [WIDTH, NARROWEST_WINDOW, HEIGHT_SHARE] = [380, 700, 0.55];

type Style = Partial<Record<keyof CSSStyleDeclaration & string, string>>;

/** Has the page make room for a panel until `signal` aborts. The result moves the panel to the other side. */
export function dock(panel: HTMLElement, canvas: HTMLCanvasElement, signal: AbortSignal): () => void {
  const { documentElement: root, body } = document;
  let undo: (() => void)[] = [];
  let isLeft = false;

  const restyle = ({ style }: HTMLElement, changes: Style): void => {
    const before = Object.keys(changes).map((key) => [key, Reflect.get(style, key)]);
    undo.unshift(() => Object.assign(style, Object.fromEntries(before)));
    Object.assign(style, changes);
  };
  const release = (): void => {
    for (const restore of undo) restore();
    undo = [];
  };

  function place(): void {
    release();
    const isBelow = innerWidth < NARROWEST_WINDOW && innerHeight > innerWidth;
    const width = isBelow ? 0 : Math.min(WIDTH, Math.round(innerWidth * HEIGHT_SHARE));
    const height = isBelow ? Math.round(innerHeight * HEIGHT_SHARE) : 0;
    const freeHeight = `${innerHeight - height}px`;
    const fillsWindow = Math.abs(body.offsetHeight - innerHeight) <= 1;
    const isFixed = [...lineage(canvas)].some((element) => getComputedStyle(element).position === 'fixed');

    panel.className = isBelow ? 'below' : isLeft ? 'left' : 'right';
    restyle(panel, isBelow ? { height: `${height}px` } : { width: `${width}px` });
    const margin = isLeft ? 'marginLeft' : 'marginRight';
    restyle(root, { position: 'relative', height: freeHeight, [margin]: `${width}px` });
    if (fillsWindow || isFixed) restyle(body, { height: freeHeight, minHeight: '0' });
    // Under a transform, what is fixed goes by the body in place of the window.
    if (isFixed) restyle(body, { margin: '0', transform: 'translate(0)' });

    // A canvas that is sized by the window, or in pixels, has followed none of that.
    const box = canvas.getBoundingClientRect();
    const freeWidth = root.clientWidth - (isLeft ? 0 : width) - box.left;
    if (box.width > freeWidth + 1 && freeWidth > 0) restyle(canvas, { maxWidth: `${freeWidth}px` });
    if (isBelow && box.height > innerHeight - height + 1) restyle(canvas, { maxHeight: freeHeight });
  }

  place();
  addEventListener('resize', place, { signal });
  signal.addEventListener('abort', release, { once: true });
  return () => {
    isLeft = !isLeft;
    place();
  };
}
