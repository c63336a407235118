import { describe, usageError } from '../../../errors';
import { type Moment, type SlotGame, SlotKeeper } from '../../../frame/features/slot-keeper';
import { type SaveOrder, SlotRequest } from '../../../frame/features/slots';
import type { App } from '../../app';
import type { Extra } from '../../extra';
import { SlotDatabase } from './database';
import { takeThumbnail } from './thumbnails';

/** Keeps the game's save slots in IndexedDB. The name tells it from other games on the same site. */
export function browserSlots(name: string): Extra {
  if (typeof name !== 'string' || !name) {
    throw usageError(
      `browserSlots() got ${describe(name)} as its name. Give one, as in saveSlots({ name: 'my-game' }) in the game, ` +
        "or browserSlots('my-game') on a page that lists it.",
    );
  }
  const place = `tandem/${encodeURIComponent(name)}/slots`;
  const keepers = new WeakMap<App, SlotKeeper>();
  return {
    name: 'saveSlots',
    params: () => ({ hasSlotStore: true }),
    attach(app, signal) {
      const database = new SlotDatabase(place);
      const keeper = new SlotKeeper(database, app as SlotGame);
      keepers.set(app, keeper);
      const refresh = (): void => void keeper.refresh();
      const tabs = new BroadcastChannel(place);
      tabs.onmessage = refresh;
      signal.addEventListener('abort', () => tabs.close(), { once: true });
      // A page in the browser's back-and-forward cache hears nothing.
      window.addEventListener('pageshow', ({ persisted }) => persisted && refresh(), { signal });
      app.on(SlotRequest, async (order) => {
        await keeper.take(order, (save) => look(app, save));
        if (order.action !== 'load' && !signal.aborted) tabs.postMessage(null);
      });
      refresh();
      const cause = 'The page was closed while it was being written.';
      database.takeInterrupted().then(
        (slots) => slots.forEach((slot) => keeper.fail({ action: 'save', slot }, cause)),
        // The list tells the game that storage does not work.
        () => {},
      );
    },
    // Another time has another list, and a save has none.
    beforeTick: (app, _, travelled) => void (travelled && keepers.get(app)?.tell()),
  };
}

function look(app: App, { thumbnail }: SaveOrder): Moment {
  const now = new Date();
  const [year, month, day] = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return {
    time: now.getTime(),
    date: { year, month, day, hour: now.getHours(), minute: now.getMinutes() },
    // A save is worth more than its picture.
    picture: thumbnail && takeThumbnail(app, thumbnail).catch(() => null),
  };
}
