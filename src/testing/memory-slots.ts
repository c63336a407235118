import { type Moment, type SlotGame, SlotKeeper, type SlotStore } from '../frame/features/slot-keeper';
import { type SlotOrder, SlotRequest, type StoredSlot } from '../frame/features/slots';
import type { Sim } from './sim';

/** Save slots in memory, in place of the browser's. Several runs may use one, as a player's visits do. */
export interface MemorySlots {
  /** The save files by slot, to read or to damage. */
  readonly files: Map<string, Uint8Array>;
  /** The time that the next save gets, in milliseconds since 1970. Each save adds a minute. Dates are in UTC. */
  time: number;
  /** While this is set, every write and deletion fails with it as the cause. */
  failure: string | undefined;
  /** Does what the game has asked for since the last call. It hears the results, and the list, in its next tick. */
  serve(sim: Sim<string, unknown>): Promise<void>;
}

/** Makes an empty store of slots for `simulate()`. It takes no thumbnails. */
export function memorySlots(): MemorySlots {
  const infos = new Map<string, StoredSlot>();
  const served = new WeakMap<object, number>();
  const failIfAsked = (): void => {
    if (slots.failure !== undefined) throw new Error(slots.failure);
  };
  const store: SlotStore = {
    list: async () => [...infos.values()].filter(({ slot }) => slots.files.has(slot)),
    read: async (slot) => slots.files.get(slot),
    async write(slot, contents) {
      const { info, file } = await contents;
      failIfAsked();
      infos.set(slot, info);
      slots.files.set(slot, file);
    },
    async delete(slot) {
      failIfAsked();
      slots.files.delete(slot);
    },
  };
  const look = (): Moment => {
    const { time } = slots;
    slots.time += 60_000;
    const [year, month, day, hour, minute] = new Date(time).toISOString().split(/\D/).map(Number);
    return { time, date: { year, month, day, hour, minute }, picture: null };
  };
  const slots: MemorySlots = {
    files: new Map(),
    time: Date.UTC(2030, 0, 1, 12),
    failure: undefined,
    async serve(sim) {
      const [messages, count] = sim.liveMessagesAfter(served.get(sim) ?? 0);
      served.set(sim, count);
      // Input would end a replay, which has what its player was told.
      if (!messages) return;
      // A load drops the input that is waiting, so the game is told only at the end.
      const news: Parameters<SlotGame['send']>[] = [];
      const keeper = new SlotKeeper(store, {
        save: (options) => sim.save(options),
        load: (file) => sim.load(file),
        send: (...message) => news.push(message as never),
      });
      const orders = messages.filter(({ name }) => name === SlotRequest.name);
      await Promise.all([
        ...orders.map(({ payload }) => keeper.take(payload as SlotOrder, look)),
        keeper.refresh(),
      ]);
      for (const message of news) sim.send(...message);
    },
  };
  return slots;
}
