import { browserStorage } from 'tandem-engine/storage/page';
import { pinnedElements } from 'tandem-engine/ui/page';
import { boot } from '../../shared/boot.page';

await boot({
  worker: () => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' }),
  extras: [browserStorage('settings-example'), pinnedElements({ name: document.querySelector('input')! })],
});
