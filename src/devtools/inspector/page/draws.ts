import type { MeshNames } from '../worker/names';
import { type Draw, listDraws } from './list-draws';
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
      const listed = draws.slice(0, MAX_ROWS);
      const meshes = await call(
        'meshNames',
        listed.map(({ mesh }) => mesh?.entity ?? 0),
      );
      const rows = listed.map((draw, i) =>
        make(
          'li',
          {},
          make('strong', {}, draw.calls > 1 ? `${draw.what} (${draw.calls} calls)` : draw.what),
          make('div', {}, `Why a new draw: ${draw.reason}`),
          ...describeParts(draw, meshes[i], names).map((line) => make('small', {}, line)),
        ),
      );
      list.replaceChildren(...rows);
    },
  };
}

/** A line each for a draw's geometry, material and textures, where it has them. */
function describeParts(
  { textures, mesh }: Draw,
  named: MeshNames | undefined,
  names: Map<number, string>,
): string[] {
  const nameOf = (id: number): string => names.get(id) ?? `atlas ${id}`;
  const maps = Object.entries(mesh?.material.maps ?? {}).map(
    ([use, map]) => `${nameOf(map.texture)} as ${use}`,
  );
  const used = [...textures.map(nameOf), ...maps];
  return [
    ...(mesh && named
      ? [`Geometry: ${named.geometry}`, `Material: ${named.material}, ${mesh.material.shading}`]
      : []),
    ...(used.length ? [`Textures: ${used.join(', ')}`] : []),
  ];
}
