import { hashParts } from '../../ecs/part-hashes';
import { TandemError } from '../../errors';
import type { Recording } from '../../frame/recording';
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
  const names = parts
    .filter((_, i) => (hashes[i] ?? 0) !== (expected[i] ?? 0))
    .map(({ kind, name }) => (kind === 'world' ? `the world's ${name}` : `the ${kind} ${name}`));
  if (!names.length) return undefined;
  const when = index ? `between ticks ${recording.checks[index - 1].tick} and ${tick}` : `at tick ${tick}`;
  const changes = listChanges(simulation, recording);
  const cause = changes.length ? `Since it was recorded, these have changed: ${changes.join('; ')}. ` : '';
  const message =
    `The replay diverged ${when}, in ${names.join(', ')}. ${cause}` +
    'Play it with the game that recorded it. If this is that game, checkDeterminism() finds the system at fault.';
  return Object.assign(new TandemError('diverged', message), { tick });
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
  return [
    ...(simulation.game.tickRate === recording.tickRate ? [] : ['the tick rate']),
    ...differing(fingerprintGame(simulation), recording.game).map((name) => ASPECTS[name]),
    ...[
      ...differing(fingerprintAssets(simulation), recording.assets),
      ...Object.keys(recording.assets).filter((name) => !declared.has(name)),
    ].map((name) => `the asset "${name}"`),
  ];
}
