import type { Load } from '../core/load';
import type { World } from '../core/world';
import { despawnMembers } from './ownership';
import { assetsOf, goToScene } from './requests';
import { SceneState, registry, sceneNamed } from './state';

/** Refuses scenes that are gone, and gives the others the assets that they list now. */
export function reconcileScenes(world: World, load: Load, first: string): void {
  const state = world.resource(SceneState);
  const { scenes } = world.local(registry);
  const isGone = ({ name }: { name: string }): boolean => !Object.hasOwn(scenes!, name);
  const gone = [...state.stack, state.change ?? []].flat().find(isGone);
  if (gone) {
    load.refuse(`the scene "${gone.name}"`);
    state.change = null;
    return void goToScene(world, first, { fade: 0 });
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
