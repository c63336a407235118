import { event } from 'tandem-engine';
import { start } from 'tandem-engine/page';

const canvas = document.querySelector('canvas');
canvas.style.cssText += new URLSearchParams(location.search).get('style') ?? '';
const worker = () => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' });
const app = await start({ canvas, worker, paused: true });
document.querySelector('button').onclick = () => app.toggleFullscreen();
Object.assign(window, { app, breakGame: () => app.send(event('Break')) });
document.body.dataset.state = 'ready';
