// The options of `spawnMap` hold functions, which no save can. After a load they are found again in the running code.
import type { Entity } from '../../../ecs/entity';
import type { Load } from '../../core/load';
import type { World } from '../../core/world';
import { Tilemap } from './components';
import { levelIdOf } from './map-level';
import type { SpawnMapOptions } from './spawn-map';

interface Call {
  /** The map's code and level, and the entity that it was given. */
  readonly map: string;
  readonly root: Entity;
  readonly options: SpawnMapOptions;
}

/** For `world.local`: the plugin's own `objects`, and the first call for each map and set of names. */
export const knownOptions = (): { objects?: SpawnMapOptions['objects']; calls: Map<string, Call> } => ({
  calls: new Map(),
});

/** The names in a call's options, by which a save recognises it. */
export function namesIn({ layers = {}, objects = {} }: SpawnMapOptions): string[] {
  return [
    ...Object.keys(layers).map((name) => `layer ${name}`),
    ...Object.keys(objects).map((name) => `object ${name}`),
  ].sort();
}

const keyOf = (world: World, root: Entity): string =>
  `${world.columns(Tilemap).map[root]} ${levelIdOf(world, root)}`;

export function noteCall(world: World, root: Entity, options: SpawnMapOptions): void {
  const map = keyOf(world, root);
  const { calls } = world.local(knownOptions);
  const key = [map, ...namesIn(options)].join('\n');
  // The first call of a rehearsal is the one most like the original, so it stays.
  if (!calls.has(key)) calls.set(key, { map, root, options });
}

/** The options that a loaded map would be spawned with now. Version 1 of saves has no `names`. */
export function findOptions(
  world: World,
  load: Load,
  root: Entity,
  names?: readonly string[],
): SpawnMapOptions {
  load.rehearse();
  const { objects = {}, calls } = world.local(knownOptions);
  const map = keyOf(world, root);
  const rated = [...calls.values()].flatMap((call) => {
    const now = namesIn(call.options);
    const shared = now.filter((name) => names?.includes(name)).length;
    const missing = (names?.length ?? 0) - shared;
    // Levels mostly share their options, so another map's serve if they have every name.
    const fits = call.map === map ? shared || !names?.length : !missing && names?.length !== 0;
    // Lower is better, and each fault counts only between calls that tie on those before it.
    const unwanted = names ? now.length - shared : 0;
    const faults = [Number(call.map !== map), missing, unwanted, Number(call.root !== root)];
    return fits ? { options: call.options, faults } : [];
  });
  rated.sort((a, b) => a.faults.map((fault, i) => fault - b.faults[i]).find(Boolean) ?? 0);
  if (rated.length) return rated[0].options;

  const classes = (names ?? []).flatMap((name) => /^object (.*)/s.exec(name)?.[1] ?? []);
  const lost = (name: string) => (): void =>
    load.fail(
      `The map "${world.get(root, Tilemap).map}" has a new or edited "${name}", but the call of spawnMap() with its function ` +
        'was not reached. Give that function to the plugin instead, as in tilemaps({ objects }).',
    );
  const unknown = classes.filter((name) => !Object.hasOwn(objects, name));
  return { objects: Object.fromEntries(unknown.map((name) => [name, lost(name)])) };
}
