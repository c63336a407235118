import type { World } from '../core/world';
import { SceneState } from './state';

/** Releases those of these assets that are lazy, and that no open or coming scene lists. */
export function releaseUnused(world: World, names: string[]): void {
  const { stack, change } = world.resource(SceneState);
  const { assets } = world;
  const needed = new Set([...stack, change].flatMap((user) => user?.assets ?? []));
  assets.release(
    ...names.filter((name) => !needed.has(name) && assets.declared[assets.code(name) - 1][1].lazy),
  );
}
