import type { Plugin } from '../core/plugin';
import { pointing } from '../pointing/plugin';
import { defaultFont } from '../text/font';
import type { World } from '../core/world';
import { equipWidgets } from './equip';
import { layOutUi } from './layout';
import { markFocus, operateUi } from './operate';
import { checkWidgets } from './reconcile';
import { claimWheel } from './scrolling';
import { driveActions, showTouchControls } from './touch-controls';
import { readBoundValues } from './values';

/** Panels, widgets and on-screen controls. It brings `pointing()` and the default font. */
export function ui(): Plugin {
  return {
    name: 'ui',
    side: 'local',
    plugins: [pointing()],
    assets: { uiFont: defaultFont },
    actions: {
      uiX: { negative: ['ArrowLeft', 'PadLeft'], positive: ['ArrowRight', 'PadRight'], gamepad: 'LeftX' },
      uiY: { negative: ['ArrowDown', 'PadDown'], positive: ['ArrowUp', 'PadUp'], gamepad: 'LeftY' },
      uiAccept: ['Enter', 'NumpadEnter', 'Space', 'PadA'],
    },
    hooks: equipWidgets,
    setup: claimWheel,
    reconcile: checkWidgets,
    // After every system of the game's, so that a frame shows what its tick wrote.
    stages: [{ name: 'layout', after: 'late' }],
    systems: [
      { name: 'operateUi', run: operateUi, after: 'trackPointers' },
      { name: 'driveActions', run: driveActions, after: 'operateUi' },
      { name: 'layOutUi', run: presentUi, stage: 'layout', atStart: true },
    ],
  };
}

function presentUi(world: World): void {
  readBoundValues(world);
  showTouchControls(world);
  markFocus(world);
  layOutUi(world);
}
