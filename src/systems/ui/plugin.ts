import { resource } from '../../ecs/resource';
import { checkOptions } from '../../errors';
import type { AssetRef } from '../core/assets/assets';
import type { Plugin } from '../core/plugin';
import { pointing } from '../pointing/plugin';
import { defaultFont } from '../text/font';
import type { World } from '../core/world';
import { placeBubbles } from './bubbles';
import { liftDragged } from './dragging';
import { equipWidgets } from './equip';
import { layOutUi } from './layout';
import { markFocus, operateUi } from './operate';
import { outlineReporter } from './outline';
import { checkWidgets } from './reconcile';
import { advanceReveals, restartReveals } from './revealing';
import { claimWheel } from './scrolling';
import { Theme } from './theme';
import { followTooltips } from './tooltips';
import { driveActions, showTouchControls } from './touch-controls';
import { readBoundValues } from './values';

/** What the option `font` was when the state was made. */
const FontOption = resource('tandem:UiFontOption', { name: '' }, { traits: ['bookkeeping', 'unhashed'] });

/** The options of `ui`. */
export interface UiOptions {
  /** One of the game's fonts, which becomes the theme's. The default font is then not downloaded for the UI. */
  readonly font?: AssetRef<'font'>;
}

/** Panels, widgets and on-screen controls. It brings `pointing()` and, unless it is given a font, the default one. */
export function ui(options: UiOptions = {}): Plugin {
  checkOptions('ui', options, ['font']);
  const { font } = options;
  function takeFont(world: World): void {
    const [theme, option] = [world.resource(Theme), world.resource(FontOption)];
    const name = font ? world.assets.nameOf(world.assets.code(font, 'font')) : null;
    // The game's own choice stays.
    if (!theme.font || theme.font === option.name) theme.font = name;
    option.name = name ?? '';
  }
  return {
    name: 'ui',
    options,
    side: 'local',
    page: { module: 'tandem-engine/ui/page', export: 'accessibleUi' },
    plugins: [pointing()],
    extractors: [outlineReporter],
    assets: font ? {} : { uiFont: defaultFont },
    actions: {
      uiX: { negative: ['ArrowLeft', 'PadLeft'], positive: ['ArrowRight', 'PadRight'], gamepad: 'LeftX' },
      uiY: { negative: ['ArrowDown', 'PadDown'], positive: ['ArrowUp', 'PadUp'], gamepad: 'LeftY' },
      uiAccept: ['Enter', 'NumpadEnter', 'Space', 'PadA'],
    },
    hooks: equipWidgets,
    setup(world) {
      claimWheel(world);
      takeFont(world);
    },
    reconcile(world, load) {
      takeFont(world);
      checkWidgets(world, load);
    },
    // After every system of the game's, so that a frame shows what its tick wrote.
    stages: [{ name: 'layout', after: 'late' }],
    systems: [
      { name: 'operateUi', run: operateUi, after: 'trackPointers' },
      { name: 'driveActions', run: driveActions, after: 'operateUi' },
      { name: 'advanceUi', run: advanceUi, stage: 'layout' },
      { name: 'layOutUi', run: presentUi, stage: 'layout', atStart: true },
    ],
  };
}

/** What moves on with time, and so must not run again at a start or a load as layout does. */
function advanceUi(world: World): void {
  advanceReveals(world);
  followTooltips(world);
}

function presentUi(world: World): void {
  readBoundValues(world);
  showTouchControls(world);
  markFocus(world);
  restartReveals(world);
  liftDragged(world);
  layOutUi(world);
  placeBubbles(world);
}
