// Reading the files of version 0.1.0, in which the engine's names and a game's were written alike.
// The features' tables that are named here are facts about those files, and hold whichever features exist today.
import { BUILT_IN, type Definition } from '../ecs/schema';
import type { SavedState } from '../formats/save-file';
import type { Identity, Recording } from '../frame/recording';
import type { Plugin } from '../systems/core/plugin';
import { identityOf, systemWords, wordsOf } from './identity';
import type { Simulation } from './simulation';

/** By table, the one field that has another name now. */
const RENAMED_FIELDS = new Map([
  ['ParticleBirths', ['broods', 'cohorts']],
  ['PhysicsState', ['books', 'handles']],
]);

function fieldName(table: string, field: string): string {
  const [before, now] = RENAMED_FIELDS.get(table) ?? [];
  return field === before ? now : field;
}

/** The ids that a table stood for. A tag of the game's and one of the engine's with the same name were one. */
function idsOf({ world }: Simulation, kind: Definition['kind'], name: string, fields: string[]): string[] {
  const [own, builtIn] = [name, BUILT_IN + name].map((id) => world.storage.findDefinition(kind, id));
  if (!own || !builtIn) return [builtIn?.id ?? name];
  const fitting = [own, builtIn].filter((definition) => fields.every((key) => key in definition.fields));
  const isTag = !fields.length && !Object.keys(builtIn.fields).length;
  return isTag ? [builtIn.id, own.id] : [(fitting[0] ?? own).id];
}

/** The contacts list the components of entities that were just despawned, by names that could be anyone's. */
function upgradeDeparted(state: SavedState): void {
  const departed = state.resources.get('Contacts')?.fields.get('departed')?.values[0];
  if (!(departed instanceof Map)) return;
  for (const entry of departed.values()) {
    if (Array.isArray(entry?.components))
      entry.components.push(...entry.components.map((name: string) => BUILT_IN + name));
  }
}

export function upgradeState(simulation: Simulation, state: SavedState): SavedState {
  upgradeDeparted(state);
  const rename = <Saved extends { fields: Map<string, unknown> }>(
    kind: Definition['kind'],
    tables: Map<string, Saved>,
  ): Map<string, Saved> =>
    new Map(
      [...tables].flatMap(([name, table]) => {
        const fields = new Map([...table.fields].map(([key, field]) => [fieldName(name, key), field]));
        return idsOf(simulation, kind, name, [...fields.keys()]).map(
          (id) => [id, { ...table, fields }] as const,
        );
      }),
    );
  // Nothing says whose a pending event was, and both heard it.
  const events = [...state.events].flatMap(([name, queue]) =>
    (name.startsWith(BUILT_IN) ? [name] : [name, BUILT_IN + name]).map(
      (id) => [id, structuredClone(queue)] as const,
    ),
  );
  return {
    ...state,
    components: rename('component', state.components),
    resources: rename('resource', state.resources),
    events: new Map(events),
  };
}

export function upgradeRecording(simulation: Simulation, recording: Recording): void {
  recording.parts = recording.parts.map(({ kind, name, fields: saved }) => {
    const fields = saved.map((field) => fieldName(name, field));
    return { kind, fields, name: kind === 'world' ? name : idsOf(simulation, kind, name, fields)[0] };
  });
}

/** The game's identity, in just those kinds of names that an old file has. */
function narrowed(simulation: Simulation, ...kinds: string[]): Identity {
  const { name, vocabulary } = identityOf(simulation);
  return { name, vocabulary: vocabulary.filter((word) => kinds.includes(word.split(' ')[0])) };
}

/** The file's identity and the game's. An old save tells only of its systems, among which are the plugins'. */
export function identitiesOfSave(simulation: Simulation, state: SavedState): [Identity, Identity] {
  const game = narrowed(simulation, 'system');
  const running = systemWords(simulation.systems.map(({ name }) => name));
  const isOwn = (word: string): boolean => game.vocabulary.includes(word) || !running.includes(word);
  return [{ name: state.game.name, vocabulary: systemWords(state.systems).filter(isOwn) }, game];
}

/** Likewise. An old replay tells of its parameters, assets, components and resources. */
export function identitiesOfReplay(simulation: Simulation, recording: Recording): [Identity, Identity] {
  const { plugins } = simulation.game;
  const { storage } = simulation.world;
  const ownKeys = (key: 'params' | 'assets'): string[] =>
    Object.keys(recording[key]).filter((name) => !plugins.some((plugin) => name in (plugin[key] ?? {})));
  const file = [...wordsOf('parameter', ownKeys('params')), ...wordsOf('asset', ownKeys('assets'))];
  const game = narrowed(simulation, 'parameter', 'asset');
  // A program may declare the components of two games, so those that it knows cannot outweigh all else.
  const sharesNothing =
    file.length > 1 && game.vocabulary.length > 1 && !file.some((word) => game.vocabulary.includes(word));
  for (const { kind, name } of sharesNothing ? [] : recording.parts) {
    if (kind === 'world' || name.startsWith(BUILT_IN)) continue;
    file.push(`${kind} ${name}`);
    if (storage.findDefinition(kind, name)) game.vocabulary.push(`${kind} ${name}`);
  }
  return [{ name: '', vocabulary: file }, game];
}

/** An old save lists no plugins, but it has met all except those whose named systems are missing from it. */
export function pluginsOfSave(plugins: readonly Plugin[], state: SavedState): string[] {
  const isNew = ({ systems = [] }: Plugin): boolean =>
    systems.length > 0 &&
    systems.every((system) => 'run' in system && system.name && !state.systems.includes(system.name));
  return plugins.filter((plugin) => !isNew(plugin)).map(({ name }) => name);
}
