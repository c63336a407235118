import * as capture from 'tandem-engine/capture';
import { boot } from '../../../sandbox/shared/boot.page.ts';

window.capture = capture;
await boot({ worker: () => new Worker(new URL('./game.worker.js', import.meta.url), { type: 'module' }) });
