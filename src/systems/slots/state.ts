import { data } from '../../ecs/fields';
import { resource } from '../../ecs/resource';
import { choose, usageError } from '../../errors';
import { event } from '../../frame/event-type';
import type { StoredSlot, ThumbnailSettings } from '../../frame/features/slots';
import type { World } from '../core/world';

/** What a game may want to show of its slots as a whole. */
export const SlotStatus = resource('tandem:SlotStatus', {
  /** False until the page has read the list, a few ticks after the start. */
  ready: false,
  /** False if the browser's storage cannot be read, or the page has no `browserSlots()`. */
  works: false,
  /** Whether a save, a load or a deletion is under way. */
  busy: false,
});

/** The list is replaced and never changed in place, so snapshots share it. */
export const SlotList = resource('tandem:SlotList', {
  slots: data<readonly StoredSlot[]>([], { copy: (slots) => slots }),
});

/** The list of slots has come or has changed, here or in another tab. */
export const SlotsChanged = event('tandem:SlotsChanged');

export interface SlotSettings {
  readonly slots: readonly string[];
  readonly leaveOut: readonly string[];
  readonly thumbnail: ThumbnailSettings | null;
}

/** The plugin's options: part of the game's definition, so not state. */
export const slotSetup = (): { settings?: SlotSettings } => ({});

/** Also checks a slot's name, if one is given. */
export function settingsOf(world: World, ...slots: string[]): SlotSettings {
  const { settings } = world.local(slotSetup);
  if (!settings) {
    throw usageError(
      world.side
        ? "Slots belong to one viewer. Add saveSlots() to `local.plugins`, and use them in the game's local part."
        : "Slots need a plugin. Add saveSlots() to the game's `plugins`.",
    );
  }
  for (const slot of slots) choose('slot', slot, settings.slots);
  return settings;
}
