import { isEqualData } from '../../ecs/plain-data';
import { checkOptions, describe, usageError } from '../../errors';
import {
  SlotDeleted,
  SlotFailed,
  SlotSaved,
  SlotsListed,
  type ThumbnailSettings,
} from '../../frame/features/slots';
import type { Plugin } from '../core/plugin';
import type { World } from '../core/world';
import { checkScenes } from './requests';
import { SlotList, type SlotSettings, SlotStatus, SlotsChanged, slotSetup } from './state';
import { thumbnails } from './thumbnails';

/** The list is state, with its thumbnails, so both must stay small. */
const [MOST_SLOTS, LONGEST_SIDE] = [100, 512];

/** The options of `saveSlots`. */
export interface SlotOptions {
  /** The slots' names; `['1', '2', '3']` by default. */
  readonly slots?: readonly string[];
  /** Scenes that no save holds, such as the pause menu. Those that lie over one go with it. */
  readonly leaveOut?: readonly string[];
  /** 160×90 pixels by default, and without the screen layers unless `hud` is true. With false there are none. */
  readonly thumbnail?: Partial<ThumbnailSettings> | false;
  /** Tells the game from others on the same site. By default the name in the project's package.json. */
  readonly name?: string;
}

/** Lets game code save to slots in the browser's IndexedDB, and list, load and delete them. */
export function saveSlots(options: SlotOptions = {}): Plugin {
  const settings = resolveSettings(options);
  return {
    name: 'saveSlots',
    side: 'local',
    options,
    page: { module: 'tandem-engine/slots/page', export: 'browserSlots', argument: options.name },
    plugins: settings.thumbnail ? [thumbnails(settings.slots, settings.thumbnail)] : [],
    messages: [SlotsListed, SlotSaved, SlotDeleted, SlotFailed],
    readsStorage: true,
    params: { hasSlotStore: false },
    setup(world, params) {
      world.local(slotSetup).settings = settings;
      world.resource(SlotStatus).works = (params as { hasSlotStore: boolean }).hasSlotStore;
    },
    // The list is of this browser as it is now. In a save it would be out of date, with every other save's picture.
    leaveOut(world) {
      world.resource(SlotList).slots = [];
      Object.assign(world.resource(SlotStatus), { ready: false, works: false, busy: false });
    },
    stages: [{ name: 'listSlots', before: 'input' }],
    systems: [
      {
        name: 'listSlots',
        stage: 'listSlots',
        atStart: true,
        when: inOwnScope,
        run(world) {
          if (!world.tick) checkScenes(world, settings.leaveOut);
          takeNews(world, settings);
        },
      },
    ],
  };
}

/** A message that is read in a scope is not kept for paused scenes, from where the list would get into saves. */
const inOwnScope = Object.assign(() => true, { scope: () => ({ id: -1 }) });

function takeNews(world: World, settings: SlotSettings): void {
  const news = world.events(SlotsListed).at(-1);
  if (!news) return;
  const [status, list] = [world.resource(SlotStatus), world.resource(SlotList)];
  const slots = news.slots
    .filter(({ slot }) => settings.slots.includes(slot))
    .sort((a, b) => b.time - a.time || (a.slot < b.slot ? -1 : 1));
  if (!status.ready || !isEqualData(slots, list.slots)) {
    list.slots = slots;
    world.emit(SlotsChanged);
  }
  Object.assign(status, { ready: true, works: news.works, busy: news.busy });
}

function resolveSettings(options: SlotOptions): SlotSettings {
  checkOptions('saveSlots', options, ['slots', 'leaveOut', 'thumbnail', 'name']);
  const { slots = ['1', '2', '3'], leaveOut = [], thumbnail = {} } = options;
  for (const [key, names] of Object.entries({ slots, leaveOut })) {
    if (
      Array.isArray(names) &&
      names.every((name, i) => typeof name === 'string' && names.indexOf(name) === i)
    )
      continue;
    throw usageError(
      `saveSlots()'s \`${key}\` is not a list of different names. Give one, as in ['${key === 'slots' ? 'auto' : 'pause'}'].`,
    );
  }
  if (!slots.length || slots.length > MOST_SLOTS)
    throw usageError(`saveSlots() got ${slots.length} slots. Give from 1 to ${MOST_SLOTS}.`);
  if (thumbnail === false) return { slots, leaveOut, thumbnail: null };
  checkOptions('thumbnail', thumbnail, ['width', 'height', 'hud']);
  const { width = 160, height = Math.ceil((width * 9) / 16), hud = false } = thumbnail;
  if (![width, height].every((side) => Number.isInteger(side) && side > 0 && side <= LONGEST_SIDE)) {
    throw usageError(
      `A thumbnail cannot be ${describe(width)}×${describe(height)}. Give whole numbers of pixels, from 1 to ${LONGEST_SIDE}.`,
    );
  }
  return { slots, leaveOut, thumbnail: { width, height, hud } };
}
