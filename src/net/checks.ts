// How two machines tell that they run the same game, and that they have the same state.
import { hashParts } from '../ecs/part-hashes';
import { hashData } from '../ecs/plain-data';
import { displayName } from '../ecs/schema';
import { usageError } from '../errors';
import type { Check, Part } from '../frame/recording';
import { ENGINE_VERSION } from '../frame/version';
import type { Simulation } from '../simulation/simulation';
import type { World } from '../systems/core/world';
import { PROTOCOL_VERSION } from './protocol';

export function expectPlayers({ game }: Simulation): void {
  if (game.players) return;
  throw usageError(
    'This game cannot be played online, since its rules read devices. Give it `players` in defineGame().',
  );
}

/** Stands for all that must be alike at both ends. The assets that are not lazy must be loaded. */
export function buildOf({ game, world, systems, library }: Simulation): string {
  const { min, max, values, commands } = game.players!;
  const ownParams = Object.keys(game.game.params ?? {}).map((key) => game.params[key as never]);
  return hashData(
    [
      [
        ENGINE_VERSION,
        PROTOCOL_VERSION,
        game.game.build ?? '',
        game.tickRate,
        game.capacity,
        min,
        max,
        ownParams,
      ],
      [[...world.declaredActions.keys()], world.layers, systems.map(({ name }) => name), values],
      commands.map(({ name, fields }) => [name, Object.entries(fields).map(([key, { type }]) => key + type)]),
      world.assets.declared.map(([name, source]) => [name, source.lazy || library.peek(source)?.fingerprint]),
    ],
    'The game',
  ).digest();
}

export const isCheckedTick = ({ tick, tickRate }: World): boolean => tick % tickRate === 0;

export interface StateCheck extends Check {
  /** The hash of each part that holds anything, by its name in words. */
  readonly parts: [name: string, hash: number][];
  /** All of those in one. */
  readonly hash: string;
}

/** `parts` is a recording's list, whose order differs from one machine to the next. */
export function checkState(world: World, parts: Part[]): StateCheck {
  const { hashes } = hashParts(world, parts);
  const named = parts
    .flatMap(({ kind, name }, i): StateCheck['parts'] =>
      hashes[i]
        ? [[kind === 'world' ? `the world's ${name}` : `the ${kind} ${displayName(name)}`, hashes[i]]]
        : [],
    )
    .sort(([a, first], [b, second]) => (a === b ? first - second : a < b ? -1 : 1));
  return { tick: world.tick, hashes, parts: named, hash: hashData(named, '').digest() };
}

export function differingParts(ours: StateCheck['parts'], theirs: StateCheck['parts']): string[] {
  const lacking = (from: StateCheck['parts'], others: StateCheck['parts']): string[] =>
    from.flatMap(([name, hash]) =>
      others.some((other) => other[0] === name && other[1] === hash) ? [] : name,
    );
  return [...new Set([...lacking(ours, theirs), ...lacking(theirs, ours)])];
}
