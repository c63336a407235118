import { listDraws } from './list-draws';
import { type Context, type Panel, counted, make } from './parts';

const MAX_ROWS = 500;
/** Each look draws the frame once more. */
const LOOK_MS = 1000;

export function drawsPanel({ app, call }: Context): Panel {
  const caption = make('p');
  const list = make('ol', { className: 'draws' });
  let seen = { frames: -1, time: 0 };
  return {
    element: make('section', {}, caption, list),
    async update() {
      if (seen.frames === app.stats.frames || (!app.paused && performance.now() - seen.time < LOOK_MS))
        return;
      const names = await call('mediaNames');
      const draws = listDraws(app);
      seen = { frames: app.stats.frames, time: performance.now() };
      const cut = draws.length > MAX_ROWS ? ` The first ${MAX_ROWS} are listed.` : '';
      caption.textContent = `${counted(app.stats.drawCalls, 'draw call')}.${cut}`;
      const rows = draws
        .slice(0, MAX_ROWS)
        .map(({ what, reason, textures, calls }) =>
          make(
            'li',
            {},
            make('strong', {}, calls > 1 ? `${what} (${calls} calls)` : what),
            make('div', {}, `Why a new draw: ${reason}`),
            make('small', {}, textures.map((id) => names.get(id) ?? `atlas ${id}`).join(', ')),
          ),
        );
      list.replaceChildren(...rows);
    },
  };
}
