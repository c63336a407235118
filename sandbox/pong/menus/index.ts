// The title, pause and win screens, and the icons in the corner.
import type { System, World } from 'tandem-engine';
import { onScreen } from '../rules/state';
import { useCursor, usePointers, useShortcuts } from './navigation';
import { showPage } from './pages';
import { fadeInPage, paintButtons } from './widgets';

export function setUpMenus(world: World): void {
  showPage(world);
  paintButtons(world);
}

export const menus: System[] = [
  { run: useCursor, when: onScreen('title', 'paused', 'over') },
  usePointers,
  useShortcuts,
  { run: showPage, stage: 'present' },
  { run: paintButtons, stage: 'present' },
  { run: fadeInPage, stage: 'present' },
];
