import { effectsRenderer } from 'tandem-engine/effects/page';
import { start } from 'tandem-engine/page';
import { canvas, worker } from './canvas.context';

export const app = await start({ canvas, worker, renderers: [effectsRenderer] });
