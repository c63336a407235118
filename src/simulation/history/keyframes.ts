import type { Snapshot } from '../../ecs/snapshot';

const MAX_KEYFRAMES = 512;
/** What an object or an array costs before its contents, roughly. */
const OBJECT_BYTES = 100;

interface Keyframe {
  readonly tick: number;
  readonly snapshot: Snapshot;
  readonly bytes: number;
}

/** Snapshots of a run, within a budget: close together near the latest one, further apart away from it. */
export class Keyframes {
  bytes = 0;
  /** By ascending tick. */
  private readonly frames: Keyframe[] = [];

  constructor(private readonly budget: number) {}

  get ticks(): number[] {
    return this.frames.map(({ tick }) => tick);
  }

  /** The last one at or before the tick. */
  before(tick: number): Snapshot | undefined {
    return this.frames.findLast((frame) => frame.tick <= tick)?.snapshot;
  }

  /** Returns false if it alone is over the budget. */
  add(snapshot: Snapshot, limit = Infinity): boolean {
    const budget = Math.min(limit, this.budget);
    const { frames } = this;
    const added = { tick: snapshot.clock.tick, snapshot, bytes: sizeOf(snapshot) };
    if (added.bytes > budget) return false;
    frames.splice(frames.findLastIndex(({ tick }) => tick < added.tick) + 1, 0, added);
    this.bytes += added.bytes;
    while (this.bytes > budget || frames.length > MAX_KEYFRAMES) this.remove(this.leastMissed(added.tick));
    return true;
  }

  /** If one more would not fit, gives up the one that would then go, so that its memory can serve again. */
  makeRoom(present: number): Snapshot | undefined {
    const { frames } = this;
    if (!frames.length || this.bytes + frames.at(-1)!.bytes <= this.budget) return undefined;
    return this.remove(this.leastMissed(present));
  }

  dropAfter(tick: number): void {
    while (this.frames.length && this.frames.at(-1)!.tick > tick) this.remove(this.frames.length - 1);
  }

  /** The one that leaves the smallest gap for its distance from the present. */
  private leastMissed(present: number): number {
    const { frames } = this;
    const losses = frames.map(({ tick }, i) => {
      const gap = (frames[i + 1]?.tick ?? Math.max(tick, present)) - (frames[i - 1]?.tick ?? 0);
      return tick === present ? Infinity : gap / Math.abs(present - tick);
    });
    return losses.indexOf(Math.min(...losses));
  }

  private remove(index: number): Snapshot {
    const [{ snapshot, bytes }] = this.frames.splice(index, 1);
    this.bytes -= bytes;
    return snapshot;
  }
}

function sizeOf(value: unknown): number {
  if (typeof value === 'string') return 16 + value.length * 2;
  if (typeof value !== 'object' || value === null) return 8;
  if (ArrayBuffer.isView(value)) return OBJECT_BYTES + value.byteLength;
  let bytes = OBJECT_BYTES;
  for (const item of Symbol.iterator in value ? (value as Iterable<unknown>) : Object.values(value))
    bytes += sizeOf(item);
  return bytes;
}
