import { particleRenderer } from 'tandem-engine/particles/page';
import { browserStorage } from 'tandem-engine/storage/page';
import { boot } from '../shared/boot.page';
import type game from './game';

const app = await boot<typeof game>({
  worker: () => new Worker(new URL('./game.worker.ts', import.meta.url), { type: 'module' }),
  renderers: [particleRenderer],
  extras: [browserStorage('backtrack')],
});

function markPage(): void {
  document.body.dataset.scene = app.view.scene ?? '';
  document.body.classList.toggle('rewinding', app.rewinding);
}

markPage();
app.subscribe(markPage);
