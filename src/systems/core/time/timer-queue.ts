import { data } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';
import type { EcsWorld } from '../../../ecs/world';

interface Timer {
  readonly id: number;
  /** When it fires for the first time, and when next. */
  readonly first: number;
  due: number;
  fired: number;
  /** 0 for a timer that fires once. */
  readonly interval: number;
  readonly event: string;
  readonly payload: unknown;
  /** Of two that are due together, the one that was given its time first fires first. */
  order: number;
  /** Its index in the heap. */
  slot: number;
}

/** A payload is copied whenever it is emitted, so snapshots can share it. */
const copy = (timers: Timer[]): Timer[] => timers.map((timer) => ({ ...timer }));

const TimerList = resource('tandem:Timers', {
  lastId: 0,
  lastOrder: 0,
  pending: data<Timer[]>([], { copy }),
});

const isBefore = (a: Timer, b: Timer): boolean => a.due < b.due || (a.due === b.due && a.order < b.order);

/** A world's timers as a binary heap, with an index by id. */
class TimerQueue {
  heap: Timer[] = [];
  private byId = new Map<number, Timer>();
  private readonly list;

  constructor(world: EcsWorld) {
    this.list = world.resource(TimerList);
  }

  get lastId(): number {
    return this.list.lastId;
  }

  /** A restore replaces the array. */
  catchUp(): this {
    const { pending } = this.list;
    if (pending === this.heap) return this;
    this.heap = pending;
    this.byId = new Map(pending.map((timer) => [timer.id, timer]));
    return this;
  }

  find(id: number): Timer | undefined {
    return this.byId.get(id);
  }

  add({ first, due, fired, interval, event, payload }: Omit<Timer, 'id' | 'order' | 'slot'>): number {
    const { list, heap } = this;
    const timer = { id: ++list.lastId, first, due, fired, interval, event, payload, order: ++list.lastOrder, slot: heap.length };
    this.byId.set(timer.id, timer);
    heap.push(timer);
    this.sift(timer);
    return timer.id;
  }

  postpone(timer: Timer, due: number): void {
    timer.due = due;
    timer.order = ++this.list.lastOrder;
    this.sift(timer);
  }

  remove(id: number): void {
    const timer = this.byId.get(id);
    if (!timer) return;
    this.byId.delete(id);
    const last = this.heap.pop()!;
    if (last === timer) return;
    this.put(last, timer.slot);
    this.sift(last);
  }

  /** Moves a timer up or down to where it belongs. */
  private sift(timer: Timer): void {
    const { heap } = this;
    let { slot } = timer;
    while (slot && isBefore(timer, heap[(slot - 1) >> 1])) {
      this.put(heap[(slot - 1) >> 1], slot);
      slot = (slot - 1) >> 1;
    }
    for (let child = slot * 2 + 1; child < heap.length; child = slot * 2 + 1) {
      if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child])) child++;
      if (!isBefore(heap[child], timer)) break;
      this.put(heap[child], slot);
      slot = child;
    }
    this.put(timer, slot);
  }

  private put(timer: Timer, slot: number): void {
    this.heap[slot] = timer;
    timer.slot = slot;
  }
}

const createQueue = (world: EcsWorld): TimerQueue => new TimerQueue(world);

export function timerQueue(world: EcsWorld): TimerQueue {
  return world.local(createQueue).catchUp();
}

/** Version 1 of saves has a sorted list, which is a heap once its timers are numbered. */
export function numberSavedTimers(world: EcsWorld): void {
  const list = world.resource(TimerList);
  if (list.lastOrder) return;
  for (const timer of list.pending) Object.assign(timer, { slot: list.lastOrder, order: ++list.lastOrder });
}
