import { start } from 'tandem-engine/page';
import { canvas, worker } from './canvas.context';
import type game from './game';

export const app = await start<typeof game>({ canvas, worker, paused: true });
await app.step(6);
