// A message reaches the page some ticks after it was sent. With these, the save that it asks for is still of its own tick.
import { type Snapshot, takeSnapshot } from '../../ecs/snapshot';
import { usageError } from '../../errors';
import type { World } from './world';

/** A replay asks for saves that nobody makes, so old ones must go. */
const MOST_HELD = 16;

const betweenTicks = (): (() => void)[] => [];
const heldStates = (): Map<number, Snapshot> => new Map();
/** Counts across worlds, so that a hot reload's new world cannot answer to an old number. */
let lastNumber = 0;

/** For `world.local`. A plugin with a `leaveOut` adds the names that it knows, so that a misspelt one can be refused early. */
export function leaveOutNames(): Set<string> {
  return new Set();
}

export function runBetweenTicks(world: World): void {
  const waiting = world.local(betweenTicks);
  while (waiting.length) waiting.shift()!();
}

/**
 * Keeps the shared state as it is when this tick ends, and returns a number for `app.save({ held })`. Send that to the
 * page and keep it out of the state: it differs from run to run.
 */
export function holdForSave(world: World): number {
  const { shared } = world;
  const held = shared.local(heldStates);
  const number = ++lastNumber;
  const hold = (): void => {
    if (held.set(number, takeSnapshot(shared)).size > MOST_HELD) held.delete(held.keys().next().value!);
  };
  // While a local part runs, the shared one is between its ticks.
  if (shared === world) world.local(betweenTicks).push(hold);
  else hold();
  return number;
}

export function takeHeldState(world: World, number: number): Snapshot {
  runBetweenTicks(world);
  const held = world.local(heldStates);
  const snapshot = held.get(number);
  if (snapshot && held.delete(number)) return snapshot;
  throw usageError(
    `The state to save is no longer kept: the run was replaced, or over ${MOST_HELD} saves were waiting. Save again.`,
  );
}
