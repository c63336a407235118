import { type Plugin, onAdded, onRemoved } from '../../core/plugin';
import { parallax } from '../sheets/parallax';
import { MapCollider, addColliders, followColliders, removeColliders } from './colliders';
import { reconcileMaps } from './reconcile';

/** Makes `spawnMap` work. For `MapCollider`, add `collisions()` too. */
export function tilemaps(): Plugin {
  return {
    name: 'tilemaps',
    plugins: [parallax()],
    reconcile: reconcileMaps,
    hooks: [onAdded(MapCollider, addColliders), onRemoved(MapCollider, removeColliders)],
    // A stage of its own, to come after the game's systems have placed things and before anything is moved.
    stages: [{ name: 'mapColliders', before: 'physics' }],
    systems: [{ name: 'followColliders', run: followColliders, stage: 'mapColliders', atStart: true }],
  };
}
