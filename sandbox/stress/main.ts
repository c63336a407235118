import { boot } from '../shared/boot.page';
import type game from './game';

const query = new URLSearchParams(location.search);
const count = (name: string): number | undefined => (query.has(name) ? Number(query.get(name)) : undefined);

const app = await boot<typeof game>({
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
setInterval(showFigures, 1000);
