// What answers a game's orders for slots, on the page and under simulate() alike.
import { messageOf } from '../../errors';
import type { EventType } from '../event-type';
import type { SaveRequest } from '../save-request';
import {
  type SaveOrder,
  SlotDeleted,
  SlotFailed,
  type SlotInfo,
  type SlotOrder,
  SlotSaved,
  SlotsListed,
  type StoredSlot,
} from './slots';

/** Where slots are kept. Each change happens wholly or not at all. */
export interface SlotStore {
  list(): Promise<StoredSlot[]>;
  read(slot: string): Promise<Uint8Array | undefined>;
  /** Stores what is on its way, once that has come. */
  write(slot: string, contents: Promise<{ info: StoredSlot; file: Uint8Array }>): Promise<void>;
  delete(slot: string): Promise<void>;
}

/** A running game: the page's `app`, or a test's `sim`. */
export interface SlotGame {
  save(options: SaveRequest): Promise<Uint8Array>;
  load(file: Uint8Array): Promise<unknown>;
  send<Payload extends object>(type: EventType<Payload>, payload: Payload): unknown;
}

/** The moment of a save, as the page saw it. */
export interface Moment extends Pick<SlotInfo, 'time' | 'date'> {
  readonly picture: Promise<Uint8Array | null> | null;
}

const OUTCOMES = {
  save: 'was not saved, and is as it was',
  load: 'was not loaded',
  delete: 'was not deleted',
};

/** Does a game's orders one at a time, in order, and tells it of each result. */
export class SlotKeeper {
  private slots: StoredSlot[] | undefined;
  private works = false;
  private readonly waiting: { order: SlotOrder; moment: () => Moment }[] = [];
  private queue: Promise<void> = Promise.resolve();
  private isWorking = false;

  constructor(
    private readonly store: SlotStore,
    private readonly game: SlotGame,
  ) {}

  /** Resolves when all that was ordered so far is done. `look` is asked at once, and only for a save. */
  take(order: SlotOrder, look: (order: SaveOrder) => Moment): Promise<void> {
    const { waiting } = this;
    const moment = order.action === 'save' && look(order);
    const next = { order, moment: () => moment as Moment };
    const last = waiting.at(-1)?.order;
    // A game that asks in every tick must not build a queue.
    if (last?.action === order.action && last.slot === order.slot) {
      waiting[waiting.length - 1] = next;
      return this.queue;
    }
    waiting.push(next);
    return this.inTurn(() => this.doNext());
  }

  /** Reads the list again, and tells the game. */
  refresh(): Promise<void> {
    return this.inTurn(() => this.readList());
  }

  /** Tells the game the list as it was last read. */
  tell(): void {
    const { slots, works } = this;
    if (slots) this.game.send(SlotsListed, { slots, works, busy: this.isWorking || this.waiting.length > 0 });
  }

  fail({ action, slot }: Pick<SlotOrder, 'action' | 'slot'>, cause: unknown): void {
    const message = `The slot "${slot}" ${OUTCOMES[action]}. ${messageOf(cause)}`;
    this.game.send(SlotFailed, { action, slot, message });
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  private async readList(): Promise<void> {
    const slots = await this.store.list().catch(() => undefined);
    this.works = !!slots;
    this.slots = slots ?? this.slots ?? [];
    this.tell();
  }

  private async doNext(): Promise<void> {
    const { order, moment } = this.waiting.shift()!;
    this.isWorking = true;
    const failure = await this.carryOut(order, moment).catch((cause: unknown) => ({ cause }));
    this.isWorking = false;
    // First, so that whoever hears the result finds the list up to date.
    await this.readList();
    if (failure) this.fail(order, failure.cause);
    else if (order.action !== 'load')
      this.game.send(order.action === 'save' ? SlotSaved : SlotDeleted, { slot: order.slot });
  }

  private async carryOut(order: SlotOrder, moment: () => Moment): Promise<undefined> {
    const { store, game } = this;
    const { slot } = order;
    if (order.action === 'save') {
      const { held, leaveOut, label, details } = order;
      const { time, date, picture } = moment();
      const contents = Promise.all([game.save({ held, leaveOut }), picture]).then(([file, picture]) => ({
        file,
        info: { slot, label, time, date, details, picture },
      }));
      // The store may fail before it looks at this.
      contents.catch(() => {});
      await store.write(slot, contents);
    } else if (order.action === 'delete') await store.delete(slot);
    else {
      const file = await store.read(slot);
      if (!file) throw new Error('It is empty.');
      await game.load(file);
    }
    return undefined;
  }
}
