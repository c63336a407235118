import { partitionPoint } from '../math/search';

/** Positions in a tick: one for each system, and the last for whatever happens between ticks. */
export const POSITIONS_PER_TICK = 4096;
const NONE: readonly never[] = Object.freeze([]);

export interface EventQueue {
  /** When each was emitted: tick × POSITIONS_PER_TICK + position. Ascending. */
  moments: number[];
  payloads: unknown[];
}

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

  read(name: string): readonly unknown[] {
    const queue = this.queues.get(name);
    if (!queue?.moments.length) return NONE;
    const { moments, payloads } = queue;
    return payloads.slice(
      countBefore(moments, this.now - POSITIONS_PER_TICK),
      countBefore(moments, this.now),
    );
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
