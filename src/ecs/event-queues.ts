import { partitionPoint } from '../math/search';

/** Positions in a tick: one for each system, and the last for whatever happens between ticks. */
export const POSITIONS_PER_TICK = 4096;
const NONE: readonly never[] = Object.freeze([]);

export interface EventQueue {
  /** When each was emitted: tick × POSITIONS_PER_TICK + position. Ascending. */
  moments: number[];
  payloads: unknown[];
}

/** A place among the events: by type, how many there had been since just before `tick`. */
export interface EventMark {
  readonly tick: number;
  readonly counts: Map<string, number>;
}

/** The moment of what happens between a tick and the one before it. */
const before = (tick: number): number => tick * POSITIONS_PER_TICK - 1;

/**
 * An event lives for exactly one lap of the schedule, so every system sees it once: those after the emitter
 * in the same tick, the others in the next. No reader keeps a cursor, so none is state.
 */
export class EventQueues {
  readonly queues = new Map<string, EventQueue>();
  private now = POSITIONS_PER_TICK - 1;

  moveTo(tick: number, position = POSITIONS_PER_TICK - 1): void {
    this.now = tick * POSITIONS_PER_TICK + position;
  }

  emit(name: string, payload: unknown): void {
    let queue = this.queues.get(name);
    if (!queue) this.queues.set(name, (queue = { moments: [], payloads: [] }));
    queue.moments.push(this.now);
    queue.payloads.push(payload);
  }

  /** Those that have events, in an order that does not depend on history. */
  types(): string[] {
    const types: string[] = [];
    for (const [name, { moments }] of this.queues) if (moments.length) types.push(name);
    return types.sort();
  }

  /** The events of the last lap, without those from before a mark. */
  read(name: string, since?: EventMark): readonly unknown[] {
    const queue = this.queues.get(name);
    if (!queue?.moments.length) return NONE;
    const { moments, payloads } = queue;
    const marked = since?.counts.get(name);
    const first = marked === undefined ? 0 : countBefore(moments, before(since!.tick)) + marked;
    return payloads.slice(
      Math.max(first, countBefore(moments, this.now - POSITIONS_PER_TICK)),
      countBefore(moments, this.now),
    );
  }

  /** Those that some system has yet to see. The last tick's messages are kept a little longer, for tests to look at. */
  pending(name: string): EventQueue {
    const { moments, payloads } = this.queues.get(name)!;
    const seen = countBefore(moments, this.now - POSITIONS_PER_TICK + 1);
    return { moments: moments.slice(seen), payloads: payloads.slice(seen) };
  }

  /** What came from outside, just before a tick. */
  readMessages(name: string, tick: number): readonly unknown[] {
    const { moments, payloads } = this.queues.get(name)!;
    return payloads.slice(countBefore(moments, before(tick)), countBefore(moments, before(tick) + 1));
  }

  /** The present place among the events. It holds for one lap. */
  mark(): EventMark {
    const tick = Math.floor(this.now / POSITIONS_PER_TICK);
    const countOf = ({ moments }: EventQueue): number => moments.length - countBefore(moments, before(tick));
    return { tick, counts: new Map(this.types().map((name) => [name, countOf(this.queues.get(name)!)])) };
  }

  dropExpired(): void {
    for (const { moments, payloads } of this.queues.values()) {
      const expired = countBefore(moments, this.now - POSITIONS_PER_TICK);
      if (!expired) continue;
      moments.splice(0, expired);
      payloads.splice(0, expired);
    }
  }
}

function countBefore(ascending: readonly number[], limit: number): number {
  return partitionPoint(ascending, (moment) => moment < limit);
}
