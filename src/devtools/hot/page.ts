import { atPresent, rebase } from '../../app/history/jumps';
import { hideError, showError } from '../../app/overlays/panels';
import { type Session, sessions } from '../../app/session/session';
import { TandemError, messageOf } from '../../errors';
import type { Change } from '../../frame/hot-change';
import { Loaded } from '../../frame/loaded';
import { toolCaller } from '../call-tool';
import type { Swapper } from './worker';

/** What is used of Vite's `import.meta.hot`. */
interface HotContext {
  on(event: 'tandem:change', listener: (change: Change) => void): void;
  /** It follows a change that outdates the dev server's matches. */
  on(event: 'tandem:restart', listener: () => void): void;
}

const handled = new WeakSet<Change>();
let queue = Promise.resolve();
let compiles = true;

/** Swaps what the dev server reports into every game on the page. */
export function connectHotReload(hot: HotContext | undefined): void {
  hot?.on('tandem:change', (change) => {
    // Each module that starts games listens.
    if (handled.has(change)) return;
    handled.add(change);
    compiles = !change.error;
    // A game that failed to start has no world to keep.
    if (!sessions.size && change.entries.length && !change.error) return location.reload();
    for (const session of sessions) queue = queue.then(() => swap(session, change));
  });
  hot?.on('tandem:restart', () => {
    const online = [...sessions].flatMap(({ parts }) => parts.online ?? []);
    if (!online.length || !compiles) return;
    // The match's end is then no error, and the new page does not ask for a seat that is gone.
    for (const match of online) match.forget();
    location.reload();
  });
}

async function swap(session: Session, change: Change): Promise<void> {
  const call = toolCaller<Swapper>(session, 'hot reload');
  const { canvas } = session.parts.options;
  if (!(await call('concerns', change).catch(() => false))) return;
  try {
    if (change.error) throw new Error(change.error);
    // The others play on, so nothing can be swapped in.
    if (session.parts.online) return location.reload();
    await call('fetch', change);
    await rebase(session, async () => {
      const handshake = await atPresent(session, () => call('swap'), false);
      const { tickRate, maxCatchUp, makesInput } = handshake;
      Object.assign(session.parts.handshake, { tickRate, maxCatchUp, makesInput });
      Object.assign(session.pump.pacer, { tickRate, maxCatchUp });
      hideError(canvas);
      session.parts.input.push({ type: 'message', name: Loaded.name, payload: { hotReload: true } });
      return handshake.recording;
    });
  } catch (cause) {
    // The new code has taken over and failed, which the game has reported.
    if (cause === session.error || session.parts.signal.aborted) return;
    const error = new TandemError(
      'usage',
      `${change.file} was not swapped in, so the old game stays. ${messageOf(cause)}`,
    );
    console.error(error);
    return showError(canvas, error);
  }
  document.querySelector('vite-error-overlay')?.remove();
  if (change.reachesPage && change.entries.length) {
    console.info(`The page imports ${change.file} too, and keeps its old copy until you reload.`);
  }
  canvas.dispatchEvent(new CustomEvent('tandem:swapped', { bubbles: true, detail: change.file }));
}
