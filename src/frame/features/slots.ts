import type { EventType } from '../event-type';
import type { Size } from '../media';

/** What is known of a save without loading it. */
export interface SlotInfo {
  readonly slot: string;
  readonly label: string;
  /** When it was saved, in milliseconds since 1970. */
  readonly time: number;
  /** The same on the player's own clock, since game code has no `Date`. Months count from 1. */
  readonly date: Readonly<Record<'year' | 'month' | 'day' | 'hour' | 'minute', number>>;
  /** What `saveSlot` was given, or null. */
  readonly details: unknown;
}

export interface StoredSlot extends SlotInfo {
  /** A JPEG file. */
  readonly picture: Uint8Array | null;
}

/** The size of a thumbnail in pixels, and whether it shows the screen layers on top. */
export interface ThumbnailSettings extends Size {
  readonly hud: boolean;
}

export interface SaveOrder extends Pick<SlotInfo, 'slot' | 'label' | 'details'> {
  readonly action: 'save';
  readonly held: number;
  readonly leaveOut: readonly string[];
  readonly thumbnail: ThumbnailSettings | null;
}

export type SlotOrder = SaveOrder | { readonly action: 'load' | 'delete'; readonly slot: string };

/** What went wrong with a slot. */
export interface SlotFailure {
  readonly action: 'save' | 'load' | 'delete';
  readonly slot: string;
  /** In English, with the cause and the remedy. */
  readonly message: string;
}

export interface SlotNews {
  readonly slots: readonly StoredSlot[];
  readonly works: boolean;
  readonly busy: boolean;
}

/** One of a picture's uploads: a texture's new contents, or none. */
export interface ThumbnailUpload extends Size {
  readonly texture: number;
  readonly picture: Uint8Array | null;
}

export const THUMBNAILS = 'slotThumbnails';
/** At the edges, mirroring looks like clamping. It keeps the image out of the texture that small ones share. */
export const THUMBNAIL_SAMPLING = { filter: 'linear', wrap: 'mirror', mipmaps: false } as const;

/** From the game to the page. A replay's saves are those of whoever recorded it. */
export const SlotRequest: EventType<SlotOrder> = { name: 'tandem:slot-request', liveOnly: true };
/** From the page to the game, as are the rest. */
export const SlotsListed: EventType<SlotNews> = { name: 'tandem:slots-listed' };
/** A save is safely stored. */
export const SlotSaved: EventType<{ slot: string }> = { name: 'tandem:SlotSaved' };
/** A slot is now empty. */
export const SlotDeleted: EventType<{ slot: string }> = { name: 'tandem:SlotDeleted' };
/** A save, a load or a deletion has failed, and has changed nothing. */
export const SlotFailed: EventType<SlotFailure> = { name: 'tandem:SlotFailed' };
