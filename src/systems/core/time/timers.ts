import { copyData } from '../../../ecs/plain-data';
import { type EcsWorld, eventName } from '../../../ecs/world';
import { describe, usageError } from '../../../errors';
import type { EventType, PayloadArgument } from '../../../frame/event-type';
import { timerQueue } from './timer-queue';

/** Seconds. Sums of steps can fall short of a round time by a few last bits. */
export const TIME_TOLERANCE = 1e-9;

/** In one tick, for all timers together. */
const MAX_REPEATS = 100_000;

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
    timerQueue(this.world).remove(id);
  }

  /** Seconds until the timer next fires, or null if it has ended. */
  remaining(id: number): number | null {
    const timer = timerQueue(this.world).find(id);
    return timer ? timer.due - this.world.time : null;
  }

  /** The id of the timer that was set last. Ids count up from 1. */
  get lastId(): number {
    return timerQueue(this.world).lastId;
  }

  private add(seconds: number, interval: number, event: string, payload: unknown): number {
    const due = this.world.time + seconds;
    return timerQueue(this.world).add({
      first: due,
      due,
      fired: 0,
      interval,
      event,
      payload: copyData(payload, event),
    });
  }
}

function isAtLeast(least: number, seconds: number): boolean {
  return typeof seconds === 'number' && seconds >= least;
}

export function fireTimers(world: EcsWorld): void {
  const queue = timerQueue(world);
  const { heap } = queue;
  for (let left = heap.length + MAX_REPEATS; heap[0]?.due <= world.time + TIME_TOLERANCE; left--) {
    if (!left)
      throw usageError(
        `Timers repeat over ${MAX_REPEATS} times in one tick. Lower world.timeScale, or give longer intervals.`,
      );
    const timer = heap[0];
    world.storage.events.emit(timer.event, copyData(timer.payload, timer.event));
    // Adding the interval again and again would drift past the tolerance within an hour.
    if (timer.interval) queue.postpone(timer, timer.first + ++timer.fired * timer.interval);
    else queue.remove(timer.id);
  }
}

/** A run condition that holds in the ticks when game time passes a multiple of `seconds`. Events wait for it. */
export function every(seconds: number): (world: EcsWorld) => boolean {
  if (!(seconds > 0)) throw usageError(`every() got ${describe(seconds)} seconds. Give a number above 0.`);
  const laps = (time: number): number => Math.floor((time + TIME_TOLERANCE) / seconds);
  const isDue = (world: EcsWorld): boolean => laps(world.time) > laps(world.time - world.dt);
  return Object.assign(isDue, { keepsEvents: true });
}
