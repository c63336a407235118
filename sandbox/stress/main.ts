import { startCubes, startSprites } from './scenes.page';

const query = new URLSearchParams(location.search);
const count = (name: string): number | undefined => (query.has(name) ? Number(query.get(name)) : undefined);

const app = query.has('meshes')
  ? await startCubes({ meshes: count('meshes') })
  : await startSprites({ sprites: count('sprites'), textures: count('textures') });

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
setInterval(showFigures, 10_000);
