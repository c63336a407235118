import type { EventType } from '../event-type';

/** Serialised values by `Resource.field`. Null is one that has been removed. */
export type StoredValues = Record<string, string | null>;

export interface StorageNews {
  readonly values: StoredValues;
  /** Whether what `values` leaves out is not stored either. */
  readonly complete: boolean;
  /** False if the browser refuses to read or to write. */
  readonly works: boolean;
}

/** From the page to the game. */
export const StorageChanged: EventType<StorageNews> = { name: 'tandem:storage-changed' };
/** From the game to the page. A replay's settings and scores are those of whoever recorded it. */
export const StoreRequest: EventType<{ tick: number; values: StoredValues }> = {
  name: 'tandem:store',
  liveOnly: true,
};
