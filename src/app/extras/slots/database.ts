import { messageOf } from '../../../errors';
import type { SlotStore } from '../../../frame/features/slot-keeper';
import type { StoredSlot } from '../../../frame/features/slots';

/** Each is keyed by slot. `writing` marks the writes that have begun and not ended. */
const TABLES = ['infos', 'files', 'writing'] as const;
type Tables = Record<(typeof TABLES)[number], IDBObjectStore>;

/** A game's slots in IndexedDB. */
export class SlotDatabase implements SlotStore {
  constructor(private readonly name: string) {}

  async list(): Promise<StoredSlot[]> {
    const found = await this.transact('readonly', ({ infos }) => infos.getAll());
    return found.filter(isWhole);
  }

  read(slot: string): Promise<Uint8Array | undefined> {
    return this.transact('readonly', ({ files }) => files.get(slot));
  }

  write(slot: string, contents: Parameters<SlotStore['write']>[1]): Promise<void> {
    return this.alone(async () => {
      await this.transact('readwrite', ({ writing }) => writing.put(true, slot));
      try {
        const { info, file } = await contents;
        await this.transact('readwrite', ({ infos, files, writing }) => {
          infos.put(info, slot);
          files.put(file, slot);
          return writing.delete(slot);
        });
      } catch (error) {
        // The game hears of this failure now, and need not again at the next visit.
        await this.transact('readwrite', ({ writing }) => writing.delete(slot)).catch(() => {});
        throw error;
      }
    });
  }

  delete(slot: string): Promise<void> {
    return this.transact('readwrite', ({ infos, files }) => (infos.delete(slot), files.delete(slot)));
  }

  /** The slots that a page was writing when it closed. Each is told once. */
  takeInterrupted(): Promise<string[]> {
    return this.alone(() =>
      this.transact('readwrite', ({ writing }) => {
        const slots = writing.getAllKeys();
        writing.clear();
        return slots as IDBRequest as IDBRequest<string[]>;
      }),
    );
  }

  /** Keeps another tab from taking a write that is under way for an interrupted one. */
  private async alone<T>(work: () => Promise<T>): Promise<T> {
    let result: Promise<T> | undefined;
    // A page that is not secure has no locks, and one whose storage is blocked is refused them.
    await navigator.locks?.request(this.name, () => (result = work())).catch(() => {});
    return result ?? work();
  }

  /** Opens the database each time, since a browser may close a connection whenever it likes. */
  private async transact<T>(mode: IDBTransactionMode, work: (tables: Tables) => IDBRequest<T>): Promise<T> {
    let database: IDBDatabase | undefined;
    try {
      database = await open(this.name);
      // Strict: a save is not reported before it is on the disk.
      const transaction = database.transaction(TABLES, mode, { durability: 'strict' });
      const tables = Object.fromEntries(
        TABLES.map((name) => [name, transaction.objectStore(name)]),
      ) as Tables;
      return await new Promise((resolve, reject) => {
        transaction.onabort = () => reject(transaction.error ?? new Error('the write was interrupted'));
        try {
          const request = work(tables);
          transaction.oncomplete = () => resolve(request.result);
        } catch (error) {
          reject(error);
          // Otherwise what came before the throw would be stored.
          transaction.abort();
        }
      });
    } catch (cause) {
      const problem =
        (cause as Error | null)?.name === 'QuotaExceededError'
          ? "The browser's storage is full. Delete a slot, or free some space on the device."
          : `The browser's storage failed (${messageOf(cause).replace(/\.$/, '')}). Try again, and check that this site may store data.`;
      throw new Error(problem, { cause });
    } finally {
      database?.close();
    }
  }
}

function open(name: string): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => TABLES.forEach((table) => request.result.createObjectStore(table));
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function isWhole(info: Partial<StoredSlot> | null): info is StoredSlot {
  return (
    typeof info?.slot === 'string' &&
    typeof info.label === 'string' &&
    Number.isFinite(info.time) &&
    Number.isFinite(info.date?.year) &&
    (info.picture === null || info.picture instanceof Uint8Array)
  );
}
