import { copyData } from '../../ecs/plain-data';
import { checkOptions, describe, unknownName, usageError } from '../../errors';
import { type SlotInfo, type SlotOrder, SlotRequest, type StoredSlot } from '../../frame/features/slots';
import { holdForSave, leaveOutNames } from '../core/held-states';
import type { World } from '../core/world';
import { SlotList, SlotStatus, settingsOf } from './state';
import { thumbnailName } from './thumbnails';

/** A slot that holds a save. */
export interface Slot extends SlotInfo {
  /** The name of an image for a `Sprite`, or null if no thumbnail was taken. */
  readonly thumbnail: string | null;
}

/** What `saveSlot` stores beside the save, for a menu to show. */
export interface SaveSlotOptions {
  readonly label?: string;
  /** A little plain data, such as the hero's level. */
  readonly details?: unknown;
}

/** Saves the game as it is at the end of this tick, over what the slot holds. `SlotSaved` or `SlotFailed` follows. */
export function saveSlot(world: World, slot: string, options: SaveSlotOptions = {}): void {
  checkOptions('saveSlot', options, ['label', 'details']);
  const { leaveOut, thumbnail } = settingsOf(world, slot);
  const { label = '' } = options;
  if (typeof label !== 'string') throw usageError(`A slot's label is ${describe(label)}. Give a string.`);
  const details = copyData(options.details ?? null, "A slot's details");
  order(world, { action: 'save', slot, label, details, leaveOut, thumbnail, held: holdForSave(world) });
}

/** Has the game go on from a slot's save, a few ticks from now. `Loaded` or `SlotFailed` follows. */
export function loadSlot(world: World, slot: string): void {
  settingsOf(world, slot);
  order(world, { action: 'load', slot });
}

/** Empties a slot. `SlotDeleted` or `SlotFailed` follows. */
export function deleteSlot(world: World, slot: string): void {
  settingsOf(world, slot);
  order(world, { action: 'delete', slot });
}

/** The slots that hold a save, the newest first. */
export function listSlots(world: World): Slot[] {
  const { thumbnail } = settingsOf(world);
  return world.resource(SlotList).slots.map(({ picture, ...info }: StoredSlot) => ({
    ...copyData(info, 'A slot'),
    thumbnail: picture && thumbnail ? thumbnailName(info.slot) : null,
  }));
}

/** What a slot holds, or null if it is empty. */
export function getSlot(world: World, slot: string): Slot | null {
  settingsOf(world, slot);
  return listSlots(world).find((info) => info.slot === slot) ?? null;
}

function order(world: World, request: SlotOrder): void {
  world.resource(SlotStatus).busy = true;
  world.send(SlotRequest, request);
}

/** A misspelt scene would otherwise end up in players' saves. */
export function checkScenes(world: World, names: readonly string[]): void {
  const known = [world, world.shared].flatMap((part) => [...part.local(leaveOutNames)]);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw unknownName('scene to leave out', unknown, new Set(known));
}
