import { data } from '../../ecs/fields';
import { copyData } from '../../ecs/plain-data';
import { resource } from '../../ecs/resource';
import { type EcsWorld, eventName } from '../../ecs/world';
import { describe, usageError } from '../../errors';
import type { EventType, PayloadArgument } from '../../frame/event-type';
import { partitionPoint } from '../../math/search';

/** Seconds. Sums of steps can fall short of a round time by a few last bits. */
export const TIME_TOLERANCE = 1e-9;

/** In one tick, for all timers together. */
const MAX_REPEATS = 100_000;

interface Timer {
  id: number;
  /** When it fires for the first time, and when next. */
  first: number;
  due: number;
  fired: number;
  /** 0 for a timer that fires once. */
  interval: number;
  event: string;
  payload: unknown;
}

/** Ordered by due time, then by when they were set. */
export const TimerList = resource('tandem:Timers', { lastId: 0, pending: data<Timer[]>([]) });

/** Emits events later, in game time. Timers are data, so they survive snapshots and stop at time scale 0. */
export class Timers {
  /** @internal */
  constructor(private readonly world: EcsWorld) {}

  /** Returns the timer's id. */
  after<Payload>(
    seconds: number,
    type: EventType<Payload>,
    ...[payload]: PayloadArgument<NoInfer<Payload>>
  ): number {
    if (!isAtLeast(0, seconds))
      throw usageError(`timers.after() got ${describe(seconds)} seconds. Give 0 or more.`);
    return this.add(seconds, 0, eventName(type), payload);
  }

  /** Fires as often as the interval fits, several times in a tick if need be. Returns the timer's id. */
  every<Payload>(
    seconds: number,
    type: EventType<Payload>,
    ...[payload]: PayloadArgument<NoInfer<Payload>>
  ): number {
    if (!isAtLeast(0.001, seconds))
      throw usageError(`timers.every() got ${describe(seconds)} seconds. Give 0.001 or more.`);
    return this.add(seconds, seconds, eventName(type), payload);
  }

  /** Does nothing if the timer has ended. */
  cancel(id: number): void {
    const { pending } = this.world.resource(TimerList);
    const index = pending.findIndex((timer) => timer.id === id);
    if (index >= 0) pending.splice(index, 1);
  }

  /** Seconds until the timer next fires, or null if it has ended. */
  remaining(id: number): number | null {
    const timer = this.world.resource(TimerList).pending.find((other) => other.id === id);
    return timer ? timer.due - this.world.time : null;
  }

  private add(seconds: number, interval: number, event: string, payload: unknown): number {
    const list = this.world.resource(TimerList);
    const due = this.world.time + seconds;
    const timer = { first: due, due, fired: 0, interval, event, payload: copyData(payload, event) };
    enqueue(list.pending, { id: ++list.lastId, ...timer });
    return list.lastId;
  }
}

function isAtLeast(least: number, seconds: number): boolean {
  return typeof seconds === 'number' && seconds >= least;
}

function enqueue(pending: Timer[], timer: Timer): void {
  pending.splice(
    partitionPoint(pending, (other) => other.due <= timer.due),
    0,
    timer,
  );
}

export function fireTimers(world: EcsWorld): void {
  const { pending } = world.resource(TimerList);
  for (let left = pending.length + MAX_REPEATS; pending[0]?.due <= world.time + TIME_TOLERANCE; left--) {
    if (!left)
      throw usageError(
        `Timers repeat over ${MAX_REPEATS} times in one tick. Lower world.timeScale, or give longer intervals.`,
      );
    const timer = pending.shift()!;
    world.storage.events.emit(timer.event, copyData(timer.payload, timer.event));
    // Adding the interval again and again would drift past the tolerance within an hour.
    timer.due = timer.first + ++timer.fired * timer.interval;
    if (timer.interval) enqueue(pending, timer);
  }
}

/** A run condition that holds in the ticks when game time passes a multiple of `seconds`. Events wait for it. */
export function every(seconds: number): (world: EcsWorld) => boolean {
  if (!(seconds > 0)) throw usageError(`every() got ${describe(seconds)} seconds. Give a number above 0.`);
  const laps = (time: number): number => Math.floor((time + TIME_TOLERANCE) / seconds);
  const isDue = (world: EcsWorld): boolean => laps(world.time) > laps(world.time - world.dt);
  return Object.assign(isDue, { keepsEvents: true });
}
