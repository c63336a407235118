import { data } from '../../../ecs/fields';
import { resource } from '../../../ecs/resource';
import type { EcsWorld } from '../../../ecs/world';

interface Timer {
  readonly id: number;
  /** When it fires for the first time, and when next. */
  first: number;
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

/** A world's timers as a binary heap, with an index by id. */
class TimerQueue {
  heap: Timer[] = [];
  /** By slot. Comparing these spares a large heap from fetching each timer that it passes. */
  private dues: number[] = [];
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
    this.dues = pending.map(({ due }) => due);
    this.byId = new Map(pending.map((timer) => [timer.id, timer]));
    return this;
  }

  find(id: number): Timer | undefined {
    return this.byId.get(id);
  }

  add({ first, due, fired, interval, event, payload }: Omit<Timer, 'id' | 'order' | 'slot'>): number {
    const { list, heap } = this;
    const timer = {
      id: ++list.lastId,
      first,
      due,
      fired,
      interval,
      event,
      payload,
      order: ++list.lastOrder,
      slot: heap.length,
    };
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

  shift(seconds: number): void {
    for (const timer of this.heap) {
      timer.first += seconds;
      this.dues[timer.slot] = timer.due += seconds;
    }
  }

  remove(id: number): void {
    const timer = this.byId.get(id);
    if (!timer) return;
    this.byId.delete(id);
    const last = this.heap.pop()!;
    this.dues.pop();
    if (last === timer) return;
    last.slot = timer.slot;
    this.sift(last);
  }

  /** Moves a timer up or down from its slot to where it belongs. */
  private sift(timer: Timer): void {
    const { heap, dues } = this;
    let { slot } = timer;
    heap[slot] = timer;
    dues[slot] = timer.due;
    while (slot && this.isBefore(slot, (slot - 1) >> 1)) slot = this.swap(slot, (slot - 1) >> 1);
    for (let child = slot * 2 + 1; child < heap.length; child = slot * 2 + 1) {
      if (child + 1 < heap.length && this.isBefore(child + 1, child)) child++;
      if (!this.isBefore(child, slot)) break;
      slot = this.swap(slot, child);
    }
  }

  private isBefore(a: number, b: number): boolean {
    const { heap, dues } = this;
    return dues[a] < dues[b] || (dues[a] === dues[b] && heap[a].order < heap[b].order);
  }

  private swap(from: number, to: number): number {
    const { heap, dues } = this;
    const timer = heap[from];
    const due = dues[from];
    heap[from] = heap[to];
    dues[from] = dues[to];
    heap[from].slot = from;
    heap[to] = timer;
    dues[to] = due;
    return (timer.slot = to);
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
