import { checkOptions } from '../../../errors';
import { type Plugin, onAdded, onRemoved } from '../../core/plugin';
import { parallax } from '../sheets/parallax';
import { MapCollider, addColliders, followColliders, removeColliders } from './colliders';
import { Tilemap } from './components';
import { reconcileMaps } from './reconcile';
import type { SpawnMapOptions } from './spawn-map';
import { knownOptions } from './spawn-options';

/** The options of `tilemaps`. */
export interface TilemapsOptions {
  /** Functions for objects in every map. Those that a call of `spawnMap` gives come first. */
  readonly objects?: SpawnMapOptions['objects'];
}

/** Makes `spawnMap` work. For `MapCollider`, add `collisions()` too. */
export function tilemaps(options?: TilemapsOptions): Plugin {
  checkOptions('tilemaps', options ?? {}, ['objects']);
  return {
    name: 'tilemaps',
    side: 'both',
    options,
    plugins: [parallax()],
    setup: (world) => (world.local(knownOptions).objects = options?.objects),
    reconcile: reconcileMaps,
    // A system that keeps a level in place then spawns it again.
    rehearse(world) {
      for (const root of world.query(Tilemap)) if (world.isAlive(root)) world.despawn(root);
    },
    hooks: [onAdded(MapCollider, addColliders), onRemoved(MapCollider, removeColliders)],
    // A stage of its own, to come after the game's systems have placed things and before anything is moved.
    stages: [{ name: 'mapColliders', before: 'physics' }],
    systems: [{ name: 'followColliders', run: followColliders, stage: 'mapColliders', atStart: true }],
  };
}
