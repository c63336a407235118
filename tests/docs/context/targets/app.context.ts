import { start } from 'tandem-engine/page';
import { canvas } from './canvas.context';

export const app = await start({ canvas, game: () => import('./heat') });
