// The options of `spawnMap` hold functions, which no save can. After a load they are found again in the running code.
import type { AnyComponent } from '../../../ecs/component';
import type { Entity } from '../../../ecs/entity';
import { data } from '../../../ecs/fields';
import type { SpawnPart } from '../../../ecs/lifecycle';
import { resource } from '../../../ecs/resource';
import type { Load } from '../../core/load';
import type { World } from '../../core/world';
import { Tilemap } from './components';
import { levelIdOf } from './map-level';
import type { SpawnMapOptions } from './spawn-map';

interface Call {
  /** The map's code and level, and the entity that it was given. */
  readonly map: string;
  readonly root: Entity;
  readonly asset: string;
  readonly options: SpawnMapOptions;
}

/** For `world.local`: the plugin's own `objects`, and the first call for each map and set of names. */
export const knownOptions = (): { objects?: SpawnMapOptions['objects']; calls: Map<string, Call> } => ({
  calls: new Map(),
});

type Names = readonly string[];

/** The asset and the names of every different call that the game has made. The list is replaced, never changed. */
const MapCalls = resource(
  'tandem:MapCalls',
  { made: data<readonly { asset: string; names: Names }[]>([], { copy: (made) => made }) },
  { traits: ['bookkeeping'] },
);

/** Undefined for `childOf`. */
export const componentOf = (part: SpawnPart): AnyComponent | undefined =>
  typeof part === 'function' ? part : 'component' in part ? part.component : undefined;

/** The names in a call's options, by which a save recognises it. */
export function namesIn({ layers = {}, objects = {} }: SpawnMapOptions): string[] {
  return [
    ...Object.entries(layers).flatMap(([name, parts]) => [
      `layer ${name}`,
      ...parts.flatMap((part) => componentOf(part) ?? []).map(({ id }) => `part ${id}\n${name}`),
    ]),
    ...Object.keys(objects).map((name) => `object ${name}`),
  ].sort();
}

/** The `layers` option that the names came from, without its values. */
export function layersIn(world: World, names: Names): Record<string, AnyComponent[]> {
  const layers = new Map<string, AnyComponent[]>();
  for (const name of names) {
    const [, id, layer] = /^part (.*?)\n(.*)/s.exec(name) ?? [];
    const component = id && (world.findDefinition('component', id) as AnyComponent | undefined);
    if (component) layers.set(layer, [...(layers.get(layer) ?? []), component]);
  }
  return Object.fromEntries(layers);
}

const distance = (a: Names, b: Names): number => 2 * new Set([...a, ...b]).size - a.length - b.length;

/** Notes that the code now has other names in a call. */
export function renameCall(world: World, before: Names, names: Names): void {
  const state = world.resource(MapCalls);
  state.made = state.made.map((call) => (distance(call.names, before) ? call : { ...call, names }));
}

const keyOf = (world: World, root: Entity): string =>
  `${world.columns(Tilemap).map[root]} ${levelIdOf(world, root)}`;

export function noteCall(world: World, root: Entity, options: SpawnMapOptions): void {
  const map = keyOf(world, root);
  const { calls } = world.local(knownOptions);
  const [asset, names] = [world.get(root, Tilemap).map!, namesIn(options)];
  const state = world.resource(MapCalls);
  if (!state.made.some((call) => call.asset === asset && !distance(call.names, names)))
    state.made = [...state.made, { asset, names }];
  const key = [map, ...names].join('\n');
  // The first call of a rehearsal is the one most like the original, so it stays.
  if (!calls.has(key)) calls.set(key, { map, root, asset, options });
}

export interface FoundOptions {
  readonly options: SpawnMapOptions;
  /** Whether they are the map's own call's, with other names than it was spawned with. */
  readonly areNew: boolean;
}

/** The options that a loaded map would be spawned with now. Version 1 of saves has no `names`. */
export function findOptions(world: World, load: Load, root: Entity, names?: Names): FoundOptions {
  load.rehearse();
  const { objects = {}, calls } = world.local(knownOptions);
  const map = keyOf(world, root);
  const rated = [...calls.values()].flatMap((call) => {
    const now = namesIn(call.options);
    const shared = now.filter((name) => names?.includes(name)).length;
    const lacked = names?.filter((name) => !now.includes(name)) ?? [];
    const hasAll = lacked.every((name) => name.startsWith('part '));
    // Levels mostly share their options, so another map's serve if they have every name.
    const fits = call.map === map ? shared || !names?.length : hasAll && names?.length !== 0;
    // Lower is better, and each fault counts only between calls that tie on those before it.
    const unwanted = names ? now.length - shared : 0;
    const faults = [Number(call.map !== map), lacked.length, unwanted, Number(call.root !== root)];
    return fits ? { ...call, now, faults } : [];
  });
  rated.sort((a, b) => a.faults.map((fault, i) => fault - b.faults[i]).find(Boolean) ?? 0);
  if (rated.length) {
    const [{ options, asset, now }] = rated;
    const made = world.resource(MapCalls).made.filter((call) => call.asset === asset);
    if (!names || !made.length) return { options, areNew: false };
    const changes = distance(names, now);
    if (made.every((call) => distance(call.names, now) >= changes)) return { options, areNew: changes > 0 };
    // It is more like another call of the game's, as a level's is for its minimap. So it only lends its functions.
    const own = <Value>(kind: string, all: Readonly<Record<string, Value>> = {}): Record<string, Value> =>
      Object.fromEntries(Object.entries(all).filter(([name]) => names.includes(`${kind} ${name}`)));
    return {
      options: { layers: own('layer', options.layers), objects: own('object', options.objects) },
      areNew: false,
    };
  }

  const classes = (names ?? []).flatMap((name) => /^object (.*)/s.exec(name)?.[1] ?? []);
  const lost = (name: string) => (): void =>
    load.fail(
      `The map "${world.get(root, Tilemap).map}" has a new or edited "${name}", but the call of spawnMap() with its function ` +
        'was not reached. Give that function to the plugin instead, as in tilemaps({ objects }).',
    );
  const unknown = classes.filter((name) => !Object.hasOwn(objects, name));
  return {
    options: { objects: Object.fromEntries(unknown.map((name) => [name, lost(name)])) },
    areNew: false,
  };
}
