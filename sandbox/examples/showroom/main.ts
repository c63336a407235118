import { boot } from '../../shared/boot.page';

await boot({
  game: () => import('./game'),
});
