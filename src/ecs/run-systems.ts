import { TandemError, messageOf, usageError } from '../errors';
import type { ScheduledSystem } from './schedule';
import type { EcsWorld } from './world';

/** Runs one tick. */
export function runSchedule<W extends EcsWorld>(
  world: W,
  systems: readonly ScheduledSystem<W>[],
  afterSystem?: (position: number) => void,
): void {
  const { storage } = world;
  storage.cleanUp();
  world.advanceClock();
  world.inboxes.beginTick();
  for (let position = 0; position < systems.length; position++) {
    storage.events.moveTo(world.tick, position);
    runSystem(world, systems[position]);
    afterSystem?.(position);
  }
  world.inboxes.endTick();
  storage.events.moveTo(world.tick);
  storage.events.dropExpired();
  storage.cleanUp();
}

/** Runs game code, and reports what it throws with its name and the tick. */
export function runSystem<W extends EcsWorld>(world: W, scheduled: ScheduledSystem<W>): unknown {
  const { name, run } = scheduled;
  world.storage.running = name;
  try {
    if (!takesTurn(world, scheduled)) return undefined;
    const result = world.storage.queries.lend(run, world);
    world.inboxes.empty();
    if (process.env.NODE_ENV !== 'production') world.storage.afterRun?.(name);
    if (!(result instanceof Promise)) return result;
    throw usageError('It is async, but a tick cannot wait. Use world.timers or a lazy asset instead.');
  } catch (cause) {
    const code = cause instanceof TandemError && cause.code === 'world-full' ? cause.code : 'system-threw';
    // A system that calls the game's code may have named that.
    const system = world.storage.running || name;
    let message = `"${system}" threw at tick ${world.tick}: ${messageOf(cause)}`;
    if (process.env.NODE_ENV !== 'production') message += hintAt(cause);
    const error = new TandemError(code, message, { cause });
    if (cause instanceof Error && cause.stack) error.stack = `${String(error)}\n${framesOf(cause)}`;
    throw Object.assign(error, { system, tick: world.tick });
  } finally {
    world.inboxes.close();
  }
}

/** Asks a system's conditions in order, and keeps for a skipped system what it must not miss. */
function takesTurn<W extends EcsWorld>(
  world: W,
  { conditions, inbox, keepsEvents }: ScheduledSystem<W>,
): boolean {
  const { inboxes } = world;
  if (inbox) inboxes.open(inbox, conditions.find((holds) => holds.scope)?.scope!(world));
  let wasDue = false;
  for (const holds of conditions) {
    if (!holds(world)) {
      if (holds.scope) inboxes.keepMessages();
      else if (holds.keepsEvents || keepsEvents) inboxes.keepEvents();
      else if (wasDue) inboxes.empty();
      return false;
    }
    wasDue ||= !!holds.keepsEvents;
  }
  return true;
}

function hintAt(cause: unknown): string {
  const wroteToFrozen = cause instanceof TypeError && /read.?only|not extensible/.test(cause.message);
  return wroteToFrozen
    ? "\nWhat world.get() returns is a read-only copy, so change a component with world.set(). An asset's value is " +
        'read-only too, so copy it into a component or a resource.'
    : '';
}

/** A stack without the message that some engines put first. */
function framesOf(error: Error): string {
  return error.stack!.replace(`${String(error)}\n`, '');
}
