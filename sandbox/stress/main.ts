import { boot } from '../shared/boot.page';
import type sprites from './game';
import type cubes from './meshes/game';

const query = new URLSearchParams(location.search);
const count = (name: string): number | undefined => (query.has(name) ? Number(query.get(name)) : undefined);

const app = query.has('meshes')
  ? await boot<typeof cubes>({
      worker: () => new Worker(new URL('./meshes/game.worker.ts', import.meta.url), { type: 'module' }),
      params: { meshes: count('meshes') },
      renderers: [(await import('tandem-engine/3d/page')).meshes],
      antialias: false,
    })
  : await boot<typeof sprites>({
      worker: () => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' }),
      params: { sprites: count('sprites'), textures: count('textures') },
    });

const figures = document.querySelector('output')!;
function showFigures(): void {
  const { entities, fps, frameTime, tickTime, extractTime, drawCalls } = app.stats;
  figures.textContent =
    `${entities} entities · ${fps.toFixed(0)} fps · draw calls ${drawCalls} · page ${frameTime.toFixed(2)} ms · ` +
    `tick ${tickTime.toFixed(2)} ms · pack ${extractTime.toFixed(2)} ms`;
}
showFigures();
// Rarely after the first real figures, because each update costs a layout and a paint on the thread being measured.
setTimeout(showFigures, 1000);
setInterval(showFigures, 5000);
