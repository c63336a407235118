import type { EventScope } from '../../ecs/inboxes';
import { copyData } from '../../ecs/plain-data';
import { checkOptions, describe, usageError } from '../../errors';
import { type Color, packColor } from '../../math/color';
import type { World } from '../core/world';
import { releaseUnused } from './assets';
import { type Change, FreshScene, SceneState, lowestRunning, registry, sceneNamed } from './state';

/** How the picture fades when the scene changes. */
export interface FadeOptions {
  /** Seconds of fading out, and again of fading in. */
  readonly fade?: number;
  readonly color?: Color;
}

/** How a scene is opened, and what it is told. */
export interface OpenOptions extends FadeOptions {
  /** Plain data for the scene's `enter` and `assets`, and for `sceneData`. */
  readonly data?: unknown;
}

/** The names of the assets that a scene lists for this data. */
export function assetsOf(world: World, name: string, data: unknown): string[] {
  const { assets: listed = [] } = sceneNamed(world, name);
  const needed = typeof listed === 'function' ? listed(data) : listed;
  return needed.map((asset) => world.assets.nameOf(world.assets.code(asset))!);
}

function request(world: World, kind: Change['kind'], name: string, options: OpenOptions): boolean {
  checkOptions('scene change', options, ['fade', 'color', 'data']);
  sceneNamed(world, name);
  const defaults = world.local(registry).options;
  const { fade = (kind === 'go' && defaults.fade) || 0, color = defaults.color ?? 'black', data } = options;
  if (!(Number.isFinite(fade) && fade >= 0)) {
    throw usageError(`A scene's fade is ${describe(fade)}. Give seconds, 0 or above.`);
  }
  packColor(color);
  const state = world.resource(SceneState);
  // A pause must not cost the player the exit that they reached in the same moment.
  const replaced = state.change;
  if (replaced && !(kind === 'go' && replaced.kind === 'push' && !state.loading)) return false;
  const assets = kind === 'pop' ? [] : assetsOf(world, name, data);
  state.change = { kind, name, data: copyData(data, "A scene's data"), assets, fade, color };
  world.assets.load(...assets);
  if (replaced) releaseUnused(world, replaced.assets);
  return true;
}

/**
 * Exits every open scene and enters this one, which may be the same again. Like the other changes, it does nothing
 * and returns false while an earlier one is under way, so a system may ask in every tick. It does
 * replace a push that has not entered yet.
 */
export function goToScene(world: World, name: string, options: OpenOptions = {}): boolean {
  return request(world, 'go', name, options);
}

/** Opens a scene over the others, unless it is open already. */
export function pushScene(world: World, name: string, options: OpenOptions = {}): boolean {
  return !openScenes(world).includes(name) && request(world, 'push', name, options);
}

/** Exits the top scene, unless it is the only one. */
export function popScene(world: World, options: FadeOptions = {}): boolean {
  const { stack } = world.resource(SceneState);
  return stack.length > 1 && request(world, 'pop', stack.at(-1)!.name, options);
}

/** From the bottom up. */
export function openScenes(world: World): string[] {
  return world.resource(SceneState).stack.map(({ name }) => name);
}

/** The top scene, or null while the first one loads. */
export function currentScene(world: World): string | null {
  return world.resource(SceneState).stack.at(-1)?.name ?? null;
}

/** What an open scene was given, to read or change in place. */
export function sceneData<Data>(world: World, name: string): Data {
  sceneNamed(world, name);
  const open = world.resource(SceneState).stack.find((scene) => scene.name === name);
  if (open) return open.data as Data;
  throw usageError(`The scene "${name}" is not open, so it has no data. Check openScenes() first.`);
}

/** The share of the next scene's assets that is ready, or null unless the game is waiting for them. */
export function loadingProgress(world: World): number | null {
  const { change, loading } = world.resource(SceneState);
  return change && loading ? world.assets.progress(...change.assets) : null;
}

/** The id of a scene that is open and not paused, or 0. */
export function runningId(world: World, name: string): number {
  const { stack, loading } = world.resource(SceneState);
  const index = stack.findIndex((open) => open.name === name);
  return !loading && index >= lowestRunning(stack) ? stack[index].id : 0;
}

/** A condition for a system's `when`: one of these scenes is open and not paused. */
export function inScene(...names: string[]): (world: World) => boolean {
  const isRunning = (world: World): boolean =>
    names.filter((name) => sceneNamed(world, name) && runningId(world, name)).length > 0;
  return Object.assign(isRunning, { scope: (world: World) => scopeOf(world, names) });
}

/** The visit to one of these scenes that is under way, or is waiting for its assets. */
function scopeOf(world: World, names: readonly string[]): EventScope | undefined {
  const { stack, change, loading, lastId } = world.resource(SceneState);
  if (loading && change && change.kind !== 'pop' && names.includes(change.name)) return { id: lastId + 1 };
  const open = stack.find(({ name }) => names.includes(name));
  const fresh = world.resource(FreshScene);
  return open && { id: open.id, since: open.id === fresh.id ? fresh.since! : undefined };
}
