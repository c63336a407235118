// What a plugin's `reconcile` would do for the kernel's own state. It is here so that only a load downloads it.
import { BUILT_IN } from '../../ecs/schema';
import type { Snapshot } from '../../ecs/snapshot';
import { messageOf } from '../../errors';
import { AssetStatuses } from '../../systems/core/assets/assets';
import { Camera } from '../../systems/core/camera/camera';
import type { Load } from '../../systems/core/load';
import type { World } from '../../systems/core/world';
import { MIGRATE } from './import-state';

/** An asset that has become lazy stays loaded, and one that is no longer lazy is loaded: no code will ask for either. */
export function followLaziness(world: World, eagerAssets: readonly string[]): void {
  const { changed } = world.resource(AssetStatuses);
  const wereEager = new Set(eagerAssets);
  for (const [name, { lazy }] of world.assets.declared) {
    if (!lazy && !wereEager.has(name)) changed.delete(name);
    else if (lazy && wereEager.has(name) && !changed.has(name)) changed.set(name, 'ready');
  }
}

export function checkCameraLayers(world: World, load: Load): void {
  const exists = (name: string): boolean => world.layers.some((layer) => layer.name === name);
  for (const camera of world.query(Camera)) {
    const { layers } = world.get(camera, Camera);
    const names: readonly string[] = !layers ? [] : 'except' in layers ? layers.except : layers;
    const gone = names.find((name) => !exists(name));
    if (gone === undefined) continue;
    load.refuse(`the layer "${gone}" for a camera`);
    const kept = names.filter(exists);
    world.set(camera, Camera, { layers: Array.isArray(layers) ? kept : { except: kept } });
  }
}

/** A library may not take its old state after a patch, which would otherwise stop the game at its first use. */
export function checkExternalStates(world: World, saved: Snapshot, load: Load): void {
  for (const { definition, external } of [...world.storage.resources]) {
    // The engine's own take any state that they wrote, and are slow to restore.
    if (!external || !saved.resources[definition.id] || definition.id.startsWith(BUILT_IN)) continue;
    try {
      external.get(false);
    } catch (error) {
      load.fail(
        `The state "${definition.name}" cannot be restored: ${messageOf(error)} For old saves, ${MIGRATE}`,
      );
      external.reset();
    }
  }
}
