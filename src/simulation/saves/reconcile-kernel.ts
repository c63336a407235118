// What a plugin's `reconcile` would do for the kernel's own state. It is here so that only a load downloads it.
import { AssetStatuses } from '../../systems/core/assets/assets';
import { Camera } from '../../systems/core/camera/camera';
import type { Load } from '../../systems/core/load';
import type { World } from '../../systems/core/world';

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
