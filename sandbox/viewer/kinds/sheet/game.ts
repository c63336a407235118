import { Camera, Text, Transform, type World, defineGame } from 'tandem-engine';
import { type SheetData, SheetSprite, sheet, sheets } from 'tandem-engine/sheets';
import { panAndZoom } from '../../pan-and-zoom';

/** Each picture is fitted to a square of this side, and has a cell of the next size. */
const SIDE = 100;
const [CELL_X, CELL_Y] = [115, 130];
const MOST_CELLS = 10_000;
const LONGEST_LABEL = 20;

/** The clips as they play, then every frame. */
function setup(world: World): void {
  const { frames, clips } = world.assets.get<SheetData>('shown');
  const cells = [
    ...[...clips].map(
      ([
        clip,
        {
          frames: [frame],
        },
      ]) => ({ label: clip, clip, frame }),
    ),
    ...frames.map(({ name }, frame) => ({ label: name, clip: '', frame })),
  ].slice(0, MOST_CELLS);
  const { width, height } = world.screen;
  const columns = Math.min(cells.length, Math.ceil(Math.sqrt((cells.length * width) / (height || 1))) || 1);
  const rows = Math.ceil(cells.length / columns);
  cells.forEach(({ label, clip, frame }, i) => {
    const x = ((i % columns) - (columns - 1) / 2) * CELL_X;
    const y = ((rows - 1) / 2 - Math.floor(i / columns)) * CELL_Y;
    const shown = frames[frame];
    const scale = (SIDE * shown.scale) / Math.max(shown.width, shown.height, 1);
    world.spawn(
      Transform({ x, y: y + 8, scaleX: scale, scaleY: scale }),
      SheetSprite({ sheet: 'shown', clip, frame, repeat: Infinity, anchorX: 0.5, anchorY: 0.5 }),
    );
    const text = label.length > LONGEST_LABEL ? `…${label.slice(1 - LONGEST_LABEL)}` : label;
    world.spawn(Transform({ x, y: y - 52 }), Text({ text, size: 10, color: clip ? '#ffd166' : '#aab' }));
  });
  world.spawn(
    Camera({
      width: (columns + 0.4) * CELL_X,
      height: (rows + 0.4) * CELL_Y,
      fit: 'expand',
      clearColor: '#30343f',
    }),
  );
}

export default defineGame({
  params: { url: '', siblings: {} as Record<string, string> },
  plugins: [sheets(), panAndZoom],
  assets: ({ url, siblings }) => ({ shown: sheet(url, { files: siblings }) }),
  setup,
  view(world) {
    const { frames, clips } = world.assets.get<SheetData>('shown');
    return `frames: ${frames.length}, clips: ${clips.size}`;
  },
});
