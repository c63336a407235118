// A change of scene goes through these steps, which may take many ticks:
//
//   1. fade out, if it has a fade;
//   2. wait, with game time stopped, until its assets are ready, which may take the player's retry;
//   3. exit the old scenes and enter the new one;
//   4. fade in, by which time the change itself is over.
import { TandemError, usageError } from '../../errors';
import { TIME_TOLERANCE } from '../core/time/timers';
import type { World } from '../core/world';
import { releaseUnused } from './assets';
import { showCurtain } from './curtain';
import { enterScene, exitTopScene, forgetFreshScene } from './lifecycle';
import { failedAssets, offersRetry, wantsRetry } from './retry';
import { type Change, SceneState, registry, sceneNamed } from './state';

/** What `heldScale` is while no change has stopped time. */
const NOT_WAITING = -1;

export function changeScenes(world: World): void {
  const { change } = world.resource(SceneState);
  forgetFreshScene(world);
  keepPaused(world);
  if (change) advanceChange(world, change);
  else fadeIn(world);
  showCurtain(world);
}

/** A time scale that is set under a pause, such as the end of a hit-stop, is kept for the time after it. */
function keepPaused(world: World): void {
  const pause = world.resource(SceneState).stack.find(({ pauses }) => pauses);
  if (!pause || !world.timeScale) return;
  pause.timeScale = world.timeScale;
  world.timeScale = 0;
}

function advanceChange(world: World, change: Change): void {
  if (!fadeOut(world, change)) return;
  const failed = failedAssets(world, change);
  if (failed.length && !offersRetry(world)) return abandon(world, change, failed);
  if (failed.length && wantsRetry(world)) world.assets.load(...failed);

  const isReady = world.assets.progress(...change.assets) === 1;
  const pauses = change.kind === 'push' && (sceneNamed(world, change.name).pauses ?? true);
  const hasWaited = world.resource(SceneState).heldScale !== NOT_WAITING;
  // A pause waits one tick even so. In it no time passes, and the scenes below see the contacts of their last real tick.
  if (!isReady || (pauses && !hasWaited)) return wait(world, change, isReady);
  stopWaiting(world, change);
  swapScenes(world, change, pauses);
}

/** Returns whether the picture is covered, or need not be. */
function fadeOut(world: World, { fade }: Change): boolean {
  const state = world.resource(SceneState);
  if (!fade) return true;
  const hasPicture = state.stack.length > 0;
  state.cover = hasPicture ? advanceFade(world, state.cover, fade) : 1;
  return state.cover === 1;
}

function fadeIn(world: World): void {
  const state = world.resource(SceneState);
  state.cover = 1 - advanceFade(world, 1 - state.cover, state.opening);
}

/** A fade's progress, from 0 to 1, after one more tick. */
function advanceFade(world: World, progress: number, seconds: number): number {
  const next = progress + world.unscaledDt / seconds;
  return next < 1 - TIME_TOLERANCE ? next : 1;
}

function wait(world: World, change: Change, isReady: boolean): void {
  const state = world.resource(SceneState);
  const isFirstTick = state.heldScale === NOT_WAITING;
  if (isFirstTick) {
    state.heldScale = world.timeScale;
    world.timeScale = 0;
  }
  // Open scenes still get that one tick of no time before the loading screen stops them.
  state.loading = !isReady && (!isFirstTick || !state.stack.length);
  if (state.loading && world.local(registry).options.loadingBar !== false) state.cover = 1;
  // In case the game has released one meanwhile.
  world.assets.load(...change.assets.filter((asset) => world.assets.status(asset) !== 'failed'));
}

function stopWaiting(world: World, { fade }: Change): void {
  const state = world.resource(SceneState);
  // A time scale that was set during the wait is newer than the one that was held.
  if (state.heldScale !== NOT_WAITING && !world.timeScale) world.timeScale = state.heldScale;
  state.heldScale = NOT_WAITING;
  state.loading = false;
  if (fade) state.opening = fade;
  else if (state.cover === 1) state.cover = 0;
}

function swapScenes(world: World, change: Change, pauses: boolean): void {
  const state = world.resource(SceneState);
  const exits = { go: state.stack.length, push: 0, pop: 1 }[change.kind];
  const oldAssets = Array.from({ length: exits }, () => exitTopScene(world).assets).flat();
  // Only now, so that an `exit` cannot ask for another change but `enter` can.
  state.change = null;
  if (change.kind !== 'pop') enterScene(world, change, pauses);
  releaseUnused(world, oldAssets);
}

function abandon(world: World, change: Change, failed: string[]): void {
  const { options } = world.local(registry);
  if (!options.onLoadError) {
    throw new TandemError(
      'asset',
      `The scene "${change.name}" cannot enter, because ${failed.join(', ')} failed to load. ` +
        "Check the files and the connection, or handle this with the plugin's `onLoadError`.",
    );
  }
  stopWaiting(world, change);
  world.resource(SceneState).change = null;
  options.onLoadError(world, change.name, failed);
  releaseUnused(world, change.assets);
}

/** For a save: exits these scenes and any that lie over them, as if they had been popped. */
export function leaveOutScenes(world: World, names: readonly string[]): void {
  const state = world.resource(SceneState);
  const { stack, change } = state;
  const lowest = stack.findIndex(({ name }) => names.includes(name));
  if (!lowest) {
    throw usageError(
      `The scene "${stack[0].name}" is left out of saves, and no other lies under it. Save from another scene.`,
    );
  }
  const isOnTheWay = change && change.kind !== 'go' && (lowest > 0 || names.includes(change.name));
  const unused = isOnTheWay ? [...change.assets] : [];
  if (isOnTheWay) {
    stopWaiting(world, change);
    state.change = null;
  }
  while (lowest > 0 && stack.length > lowest) unused.push(...exitTopScene(world).assets);
  // The wait of a change that stays began under the pause, and must not end with time stopped.
  if (lowest > 0 && state.heldScale !== NOT_WAITING && world.timeScale) {
    state.heldScale = world.timeScale;
    world.timeScale = 0;
  }
  releaseUnused(world, unused);
}

/** For a hot reload: gives up the change that is under way, and exits these scenes and any that lie over them. */
export function dropScenes(world: World, names: readonly string[]): void {
  const state = world.resource(SceneState);
  const { stack, change } = state;
  const unused = [...(change?.assets ?? [])];
  if (change) stopWaiting(world, change);
  state.change = null;
  while (stack.some(({ name }) => names.includes(name))) unused.push(...exitTopScene(world).assets);
  releaseUnused(
    world,
    unused.filter((asset) => world.assets.has(asset)),
  );
}
