import { isDeepStrictEqual } from 'node:util';
import { displayName } from '../ecs/schema';
import { type Snapshot, type TableState, peekSnapshot } from '../ecs/snapshot';
import { TandemError, describe, messageOf, usageError } from '../errors';
import type { InputEvent } from '../frame/input';
import type { Game } from '../simulation/game';
import { restoreTo } from '../simulation/state';
import type { Sim } from './sim';
import { type SimulateOptions, simulate } from './simulate';

/** The options of `checkDeterminism`. */
export interface DeterminismOptions<
  Action extends string = string,
  Params extends object = object,
  View = unknown,
> extends Omit<SimulateOptions<Action, Params>, 'replay'> {
  /** 300 by default. */
  readonly ticks?: number;
  /** Gives input before each tick, as in `sim.hold('KeyW')`. It must not step. */
  play?(sim: Sim<Action, View>, tick: number): unknown;
}

/**
 * Runs a game twice, once unbroken and once with every tick restored from a snapshot, and throws with the
 * first system, component and entity that differ. The second run has no local part, so this also finds local state
 * that leaks into the rules.
 */
export async function checkDeterminism<Action extends string, Params extends object, View>(
  game: Game<Action, Params, View>,
  { ticks = 300, play, ...options }: NoInfer<DeterminismOptions<Action, Params, View>> = {},
): Promise<void> {
  if (!Number.isInteger(ticks) || ticks < 0) {
    throw usageError(`checkDeterminism() got ${describe(ticks)} ticks. Give a whole number, 0 or more.`);
  }
  // The second run is set up first, so that its setup cannot reset what the first leaves outside the world.
  const second = await simulate(game, options);
  const first = await simulate(game, options);
  let latest = first.snapshot();
  const inSetup = findDifference(latest, second.snapshot());
  if (inSetup) throw failure('setup', 0, inSetup);

  const steps: { before: Snapshot; input: readonly InputEvent[]; after: Snapshot[] }[] = [];
  const keep = (state: Snapshot): Snapshot => (latest = shareUnchanged(state, latest));
  first.simulation.afterSystem = () => steps.at(-1)!.after.push(keep(peekSnapshot(first.world)));
  for (let tick = 1; tick <= ticks; tick++) {
    await first.loadAssets();
    await play?.(first, tick);
    if (first.world.tick !== tick - 1) throw usageError('`play` stepped the game. Let it only give input.');
    steps.push({ before: keep(first.snapshot()), input: [], after: [] });
    const { events } = first.timeline.recorder.recording;
    const earlier = events.length;
    first.step();
    steps.at(-1)!.input = events.slice(earlier);
  }

  // Backwards, so that no tick finds a closure or a cache as the tick before it left them.
  const { simulation } = second;
  let earliest: TandemError | undefined;
  for (const { before, input, after } of steps.toReversed()) {
    let found: TandemError | undefined;
    simulation.afterSystem = (position) => {
      const difference = !found && findDifference(after[position], peekSnapshot(second.world));
      if (difference) found = failure(simulation.systems[position].name, second.world.tick, difference);
    };
    restoreTo(simulation, before);
    await simulation.loadNeededAssets(undefined, input);
    try {
      simulation.step(input);
    } catch (error) {
      found ??= failure(
        second.world.storage.running,
        second.world.tick,
        `whether it throws (${messageOf(error)})`,
      );
    }
    earliest = found ?? earliest;
  }
  if (earliest) throw earliest;
}

function failure(system: string, tick: number, difference: string): TandemError {
  const message =
    `"${system}" is not deterministic: at tick ${tick}, two runs differ in ${difference}. Keep all state in ` +
    'components and resources, not in variables or world.local(), and take chance and time from the world. ' +
    'Local code may reach the rules only as a player.';
  return Object.assign(new TandemError('diverged', message), { system, tick });
}

/** Most systems change few tables, so thousands of states fit in memory. */
function shareUnchanged(state: Snapshot, earlier: Snapshot): Snapshot {
  for (const [now, before] of [
    [state.components, earlier.components],
    [state, earlier],
  ] as unknown as Record<string, unknown>[][]) {
    for (const key in now) {
      // Nested data may be shared with another table, which only a whole copy keeps.
      if (!holdsArrays(now[key]) && isDeepStrictEqual(now[key], before[key])) now[key] = before[key];
    }
  }
  return state;
}

function holdsArrays(value: unknown): boolean {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return false;
  return Array.isArray(value) || Object.values(value).some(holdsArrays);
}

function findDifference(a: Snapshot, b: Snapshot): string | undefined {
  const namesIn = (key: 'components' | 'resources' | 'events'): string[] =>
    Object.keys({ ...a[key], ...b[key] });
  for (const id of namesIn('components')) {
    const [name, ours, theirs] = [displayName(id), a.components[id], b.components[id]];
    const odd = firstOddOne(ours?.entities, theirs?.entities);
    if (odd) return `whether entity ${odd} has the component ${name}`;
    const cell = differingCell(ours, theirs);
    if (cell) return `${name}.${cell.key} of entity ${ours.entities[cell.row]}${cell.values}`;
  }
  for (const id of namesIn('resources')) {
    const [name, ours, theirs] = [displayName(id), a.resources[id], b.resources[id]];
    if (!ours || !theirs) return `the resource ${name}`;
    const cell = differingCell(ours, theirs);
    if (cell) return `the resource ${name}.${cell.key}${cell.values}`;
  }
  const odd = firstOddOne(a.entities.ids, b.entities.ids);
  if (odd) return `whether entity ${odd} exists`;
  const moved = a.entities.ids.find((_, i) => a.entities.parent[i] !== b.entities.parent[i]);
  if (moved) return `the parent of entity ${moved}`;
  const type = namesIn('events').find((name) => !isDeepStrictEqual(a.events[name], b.events[name]));
  if (type) return `the ${displayName(type)} events`;
  if (!isDeepStrictEqual(a.random, b.random)) return 'how often world.random was used';
  if (!isDeepStrictEqual(a.clock, b.clock)) return 'the time scale';
  return isDeepStrictEqual(a.allocator, b.allocator) ? undefined : 'how many entities were spawned';
}

/** The lowest id that is in only one of two ascending lists. */
function firstOddOne(a: ArrayLike<number> = [], b: ArrayLike<number> = []): number | undefined {
  for (let i = 0; i < Math.max(a.length, b.length); i++) {
    if (a[i] !== b[i]) return Math.min(a[i] ?? Infinity, b[i] ?? Infinity);
  }
  return undefined;
}

function differingCell(
  a: TableState,
  b: TableState,
): { key: string; row: number; values: string } | undefined {
  for (const [key, ours] of Object.entries(a.fields)) {
    const theirs = b.fields[key];
    for (let row = 0; row < ours.length; row++) {
      if (Object.is(ours[row], theirs[row]) || isDeepStrictEqual(ours[row], theirs[row])) continue;
      const values =
        typeof ours[row] === 'object' ? '' : ` (${describe(ours[row])}, then ${describe(theirs[row])})`;
      return { key, row, values };
    }
  }
  return undefined;
}
