// The title, pause, win and online screens, and the icons in the corner.
import type { LocalSystem } from 'tandem-engine';
import { paintWidgets, showPage } from './layout';
import { useMenus } from './operate';

export { setUpMenus } from './layout';

export const menus: LocalSystem[] = [
  // In the stage `input`, so that a command reaches the rules in this very tick.
  { run: useMenus, after: 'operateUi' },
  { run: showPage, atStart: true },
  { run: paintWidgets, atStart: true },
];
