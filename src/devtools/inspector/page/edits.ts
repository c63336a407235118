import { jump } from '../../../app/history/jumps';
import { revise } from '../../../frame/recording';
import type { Change } from '../worker/editor';
import { type Context, type Panel, make } from './parts';

const ONLINE =
  'This match is online, so it cannot be edited, paused or scrubbed: the others play on. Start the game without `online` for that.';

/** The page keeps its own copy of the recording, which must learn of the edit too. */
export function applyEdit({ app: { session }, call }: Context, change: Change): Promise<void> {
  return jump(session, async () => {
    const revision = await call('edit', change);
    if (revision) revise(session.link.recording, revision);
  });
}

async function undoEdit({ app, call }: Context): Promise<void> {
  const { session } = app;
  await jump(session, async () => {
    const revision = await call('undo');
    if (!revision) return;
    revise(session.link.recording, revision);
    // A game that ran on would drop what was recorded after the edit.
    session.setPaused(true);
    if (!app.playback) session.setDriver(undefined);
  });
}

/** Names the newest edit, and undoes it. */
export function editsPanel(context: Context): Panel {
  if (context.isOnline) return { element: make('p', { role: 'note' }, ONLINE), update() {} };
  const caption = make('small');
  const undo = make(
    'button',
    { disabled: true, onclick: () => context.act(() => undoEdit(context)) },
    'Undo',
  );
  return {
    element: make('div', { className: 'bar edits' }, caption, undo),
    async update() {
      const last = await context.call('lastEdit');
      caption.textContent = caption.title = last ? `Edited ${last}` : 'No edits';
      undo.disabled = !last;
    },
  };
}
