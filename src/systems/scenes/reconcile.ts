import type { Load } from '../core/load';
import type { World } from '../core/world';
import { dropScenes } from './changes';
import { despawnMembers } from './ownership';
import { assetsOf, goToScene } from './requests';
import { SceneState, registry, sceneNamed } from './state';

/** Refuses scenes that are gone, and gives the others the assets that they list now. */
export function reconcileScenes(world: World, load: Load, first: string): void {
  const state = world.resource(SceneState);
  const { scenes } = world.local(registry);
  const names = [...state.stack, state.change ?? []].flat().map(({ name }) => name);
  const gone = names.filter((name) => !Object.hasOwn(scenes!, name));
  if (gone.length) {
    load.refuse(`the scene "${gone[0]}"`);
    dropScenes(world, gone);
    if (!state.stack.length) goToScene(world, first, { fade: 0 });
  }
  for (const open of state.stack) {
    const listed = assetsOf(world, open.name, open.data);
    // The scene's systems count on them from the first tick.
    world.assets.require(...listed.filter((asset) => !open.assets.includes(asset)));
    open.assets = listed;
  }
  const { change } = state;
  if (change && change.kind !== 'pop') change.assets = assetsOf(world, change.name, change.data);
}

/** Empties the open scenes and enters them again, in a world that is then thrown away. */
export function rehearseScenes(world: World): void {
  const open = world.resource(SceneState).stack.map(({ name, data }) => ({ name, data }));
  for (const scene of world.resource(SceneState).stack.toReversed()) despawnMembers(world, scene);
  for (const { name, data } of open) sceneNamed(world, name).enter?.(world, data);
}
