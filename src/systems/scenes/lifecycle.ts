import { usageError } from '../../errors';
import { Loaded } from '../../frame/loaded';
import type { World } from '../core/world';
import { actAs, cancelTimers, despawnMembers } from './ownership';
import {
  type Change,
  FreshScene,
  type OpenScene,
  SceneEntered,
  SceneExited,
  SceneState,
  registry,
  sceneNamed,
} from './state';

export function enterScene(world: World, { name, data, assets }: Change, pauses: boolean): void {
  const state = world.resource(SceneState);
  const id = ++state.lastId;
  // The first scene follows none, and hears what the game's setup emitted.
  if (id > 1) ignoreEarlierEvents(world, id);
  state.stack.push({ id, name, data, assets, pauses, timeScale: world.timeScale, timers: [] });
  if (pauses) world.timeScale = 0;
  actAs(world, id, () => world.runAs(`enter of ${name}`, () => runEnter(world, name, data)));
  world.emit(SceneEntered, { name });
}

function runEnter(world: World, name: string, data: unknown): void {
  const scene = sceneNamed(world, name);
  if (scene.enter?.(world, data) instanceof Promise) {
    throw usageError(
      `The scene "${name}" has an async \`enter\`, but a tick cannot wait. List its \`assets\` instead.`,
    );
  }
  for (const system of scene.systems ?? [])
    if (typeof system === 'object' && system.atStart) system.run(world);
}

export function exitTopScene(world: World): OpenScene {
  const { stack } = world.resource(SceneState);
  const open = stack.at(-1)!;
  actAs(world, open.id, () => {
    // A hot reload may have removed the scene.
    world.runAs(`exit of ${open.name}`, () => world.local(registry).scenes![open.name]?.exit?.(world));
    despawnMembers(world, open);
    cancelTimers(world, open);
    stack.pop();
  });
  if (open.pauses || !stack.length) world.timeScale = open.timeScale;
  world.emit(SceneExited, { name: open.name });
  return open;
}

function ignoreEarlierEvents(world: World, id: number): void {
  const since = world.markEvents();
  since.counts.delete(SceneExited.name);
  // A loaded game must hash like the one that was saved.
  since.counts.delete(Loaded.name);
  Object.assign(world.resource(FreshScene), { id, since });
}

/** A lap after a scene entered, the events from before it are gone anyway. */
export function forgetFreshScene(world: World): void {
  const fresh = world.resource(FreshScene);
  if (fresh.id) Object.assign(fresh, { id: 0, since: null });
}
