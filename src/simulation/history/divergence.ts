import { hashParts } from '../../ecs/part-hashes';
import { BUILT_IN, displayName } from '../../ecs/schema';
import { TandemError } from '../../errors';
import type { Part, Recording } from '../../frame/recording';
import { ENGINE_VERSION } from '../../frame/version';
import { fingerprintAssets, fingerprintGame } from '../recorder';
import type { Simulation } from '../simulation';

/** Compares the present state with one of the recording's checks. */
export function findDivergence(
  simulation: Simulation,
  recording: Recording,
  index: number,
): TandemError | undefined {
  const { tick, hashes: expected } = recording.checks[index];
  const parts = [...recording.parts];
  const { hashes } = hashParts(simulation.world, parts);
  const isSameEngine = recording.engine === ENGINE_VERSION;
  const names = parts
    .filter((_, i) => (hashes[i] ?? 0) !== (expected[i] ?? 0))
    .filter((part) => isSameEngine || isComparable(part, recording))
    .map(({ kind, name }) => (kind === 'world' ? `the world's ${name}` : `the ${kind} ${displayName(name)}`));
  if (!names.length) return undefined;
  const since = recording.checks[index - 1]?.tick ?? recording.start;
  const when = since < tick ? `between ticks ${since} and ${tick}` : `at tick ${tick}`;
  const changes = listChanges(simulation, recording);
  const cause = changes.length ? `Since it was recorded, these have changed: ${changes.join('; ')}. ` : '';
  const remedy = isSameEngine
    ? 'Play it with the game that recorded it. If this is that game, checkDeterminism() finds the system at fault.'
    : `Another version of the engine may play a game differently. Play it with Tandem ${recording.engine}.`;
  const message = `The replay diverged ${when}, in ${names.join(', ')}. ${cause}${remedy}`;
  return Object.assign(new TandemError('diverged', message), { tick });
}

/**
 * Another engine keeps its own state in another way: in its resources, its events and components that it has gained.
 * Wherever the play differs, that shows in the rest.
 */
function isComparable(part: Part, recording: Recording): boolean {
  if (part.kind === 'world') return part.name !== 'events';
  return !part.name.startsWith(BUILT_IN) || (part.kind === 'component' && recording.parts.includes(part));
}

const ASPECTS: Record<string, string> = {
  actions: 'the actions',
  systems: 'the list of systems',
  code: "the systems' code, or how it was built",
};

/** How the game differs from the one that made the recording, in words. */
export function listChanges(simulation: Simulation, recording: Recording): string[] {
  const differing = (now: Record<string, number>, then: Record<string, number>): string[] =>
    Object.keys(now).filter((name) => Object.hasOwn(then, name) && now[name] !== then[name]);
  const declared = new Set(simulation.world.assets.declared.map(([name]) => name));
  const isSameEngine = recording.engine === ENGINE_VERSION;
  // The hashes of the systems cover the engine's too.
  const aspects = differing(fingerprintGame(simulation), recording.game).filter(
    (name) => isSameEngine || name === 'actions',
  );
  return [
    ...(isSameEngine ? [] : [`the engine, from version ${recording.engine} to ${ENGINE_VERSION}`]),
    ...(simulation.game.tickRate === recording.tickRate ? [] : ['the tick rate']),
    ...aspects.map((name) => ASPECTS[name]),
    ...[
      ...differing(fingerprintAssets(simulation), recording.assets),
      ...Object.keys(recording.assets).filter((name) => !declared.has(name)),
    ].map((name) => `the asset "${name}"`),
  ];
}
