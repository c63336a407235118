// The title, pause and win screens, and the icons in the corner.
import type { System } from 'tandem-engine';
import { onScreen } from '../rules/state';
import { useCursor, usePointers, useShortcuts } from './navigation';
import { showPage } from './pages';
import { fadeInPage, paintButtons } from './widgets';

export const menus: System[] = [
  { run: useCursor, when: onScreen('title', 'paused', 'over') },
  usePointers,
  useShortcuts,
  { run: showPage, stage: 'present', atStart: true },
  { run: paintButtons, stage: 'present', atStart: true },
  { run: fadeInPage, stage: 'present' },
];
