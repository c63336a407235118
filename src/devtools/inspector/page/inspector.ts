import type { App } from '../../../app/app';
import { messageOf, usageError } from '../../../errors';
import { toolCaller } from '../../call-tool';
import { dock } from './dock';
import { drawsPanel } from './draws';
import { editsPanel } from './edits';
import { entitiesPanel } from './entities';
import { fieldsPanel } from './fields';
import style from './inspector.css?raw';
import { createOverlay } from './overlay';
import { type Context, type Panel, make } from './parts';
import { systemsPanel } from './systems';
import { texturesPanel } from './textures';
import { timelinePanel } from './timeline';

const UPDATE_MS = 200;

/** An open inspector. */
export interface Inspector {
  /** Takes it off the page. */
  close(): void;
}

const opened = new WeakMap<App, Inspector>();

/** Opens the inspector, or closes it if it is open. */
export function toggleInspector(app: App): void {
  if (opened.has(app)) opened.get(app)!.close();
  else openInspector(app);
}

/** Opens the inspector beside the game, and frees a locked pointer. It closes with the game. */
export function openInspector(app: App): Inspector {
  if (opened.has(app)) return opened.get(app)!;
  const lifetime = app.session.parts.signal;
  if (lifetime.aborted)
    throw usageError('The game was destroyed, so there is nothing to inspect. Start it again.');
  const closing = new AbortController();
  const problem = make('p', { className: 'problem', role: 'status' });
  let wake = (): void => {};
  const context: Context = {
    app,
    call: toolCaller(app.session, 'inspector'),
    isOnline: !!app.session.parts.online,
    selected: undefined,
    refresh: () => wake(),
    async act(work) {
      problem.textContent = '';
      await Promise.resolve().then(work).catch(complain);
      wake();
    },
  };
  const complain = (error: unknown): void => void (problem.textContent = messageOf(error));

  const panels: Record<string, Panel> = {
    Entities: entitiesPanel(context),
    Resources: fieldsPanel(context, () => null),
    Systems: systemsPanel(context),
    Draws: drawsPanel(context),
    Textures: texturesPanel(context),
  };
  const body = make('main');
  let shown: Panel | undefined;
  const show = (name: string): void => {
    if (shown !== panels[name]) {
      shown?.hide?.();
      shown = panels[name];
      body.replaceChildren(shown.element);
    }
    for (const tab of tabs) tab.ariaSelected = String(tab.textContent === name);
    wake();
  };
  const tabs = Object.keys(panels).map((name) =>
    make('button', { role: 'tab', onclick: () => show(name) }, name),
  );
  const overlay = createOverlay(context, closing.signal, () => show('Entities'));
  const timeline = timelinePanel(context, overlay.stopPicking);
  const edits = editsPanel(context);
  const close = (): void => closing.abort();
  const aside = make(
    'aside',
    { ariaLabel: 'Inspector' },
    make(
      'header',
      {},
      make('strong', {}, 'Inspector'),
      ...overlay.switches,
      make('button', { className: 'flip', ariaLabel: 'Move to the other side', onclick: () => flip() }, '⇄'),
      make('button', { ariaLabel: 'Close', onclick: close }, '×'),
    ),
    timeline.element,
    edits.element,
    make('nav', { role: 'tablist' }, ...tabs),
    body,
    problem,
  );
  // A shadow root keeps the page's styles out, and the inspector's canvases out of the page's selectors.
  const host = make('div', { className: 'tandem-inspector' });
  host.attachShadow({ mode: 'open' }).append(make('style', {}, style), overlay.element, aside);
  // Outside the body, which docking may transform.
  document.documentElement.append(host);
  const flip = dock(aside, app.canvas, closing.signal);
  if (document.pointerLockElement) document.exitPointerLock();
  show('Entities');

  const inspector = { close };
  opened.set(app, inspector);
  lifetime.addEventListener('abort', close, { signal: closing.signal });
  closing.signal.addEventListener('abort', () => {
    shown?.hide?.();
    host.remove();
    opened.delete(app);
    wake();
  });
  void (async () => {
    while (!closing.signal.aborted) {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const woken = new Promise<void>((resolve) => (wake = resolve));
      timeline.update();
      await Promise.resolve().then(shown!.update).then(edits.update).catch(complain);
      await Promise.race([woken, new Promise((resolve) => (timer = setTimeout(resolve, UPDATE_MS)))]);
      clearTimeout(timer);
    }
  })();
  return inspector;
}
