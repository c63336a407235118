import { boot } from '../shared/boot.page';
import type game from './game';

const app = await boot<typeof game>({
  game: () => import('./game'),
});

function markPage(): void {
  document.body.dataset.scene = app.view.scene ?? '';
  document.body.classList.toggle('rewinding', app.rewinding);
}

markPage();
app.subscribe(markPage);
