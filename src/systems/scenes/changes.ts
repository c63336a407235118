import { TandemError } from '../../errors';
import { TIME_TOLERANCE } from '../time/timers';
import type { World } from '../world';
import { releaseUnused } from './assets';
import { showCurtain } from './curtain';
import { actAs, cancelTimers, despawnMembers } from './ownership';
import {
  type Change,
  FreshScene,
  SceneEntered,
  SceneExited,
  SceneState,
  registry,
  sceneNamed,
} from './state';

export function changeScenes(world: World): void {
  const state = world.resource(SceneState);
  const fresh = world.resource(FreshScene);
  if (fresh.id) Object.assign(fresh, { id: 0, since: null });
  // A scale that is set under a pause, such as the end of a hit-stop, is for the time after it.
  const pause = world.timeScale && state.stack.find(({ pauses }) => pauses);
  if (pause) [pause.timeScale, world.timeScale] = [world.timeScale, 0];
  if (state.change) pursue(world, state.change);
  else state.cover = 1 - fadeOn(world, 1 - state.cover, state.opening);
  showCurtain(world);
}

function fadeOn(world: World, share: number, seconds: number): number {
  const next = share + world.unscaledDt / seconds;
  return next < 1 - TIME_TOLERANCE ? next : 1;
}

function pursue(world: World, change: Change): void {
  const state = world.resource(SceneState);
  const { kind, name, assets, fade } = change;
  if (fade) state.cover = state.stack.length ? fadeOn(world, state.cover, fade) : 1;
  if (fade && state.cover < 1) return;

  const failed = assets.filter((asset) => world.assets.status(asset) === 'failed');
  if (failed.length) return giveUp(world, change, failed);
  const isReady = world.assets.progress(...assets) === 1;
  const pauses = kind === 'push' && (sceneNamed(world, name).pauses ?? true);
  // The scenes below get one tick of no time, in which they see the contacts of their last real one.
  const isFirstWait = state.heldScale < 0;
  if (!isReady || (pauses && isFirstWait)) {
    if (isFirstWait) [state.heldScale, world.timeScale] = [world.timeScale, 0];
    state.loading = !isReady && (!isFirstWait || !state.stack.length);
    if (state.loading && world.local(registry).options.loadingBar !== false) state.cover = 1;
    // In case the game has released one meanwhile.
    return world.assets.load(...assets);
  }

  stopWaiting(world, change);
  const exited = Array.from({ length: { go: state.stack.length, push: 0, pop: 1 }[kind] }, () =>
    exitTop(world),
  );
  state.change = null;
  if (kind !== 'pop') enter(world, change, pauses);
  releaseUnused(world, exited.flat());
}

function stopWaiting(world: World, { fade }: Change): void {
  const state = world.resource(SceneState);
  // A scale that was set during the wait is newer than the one held.
  if (state.heldScale >= 0 && !world.timeScale) world.timeScale = state.heldScale;
  Object.assign(state, { heldScale: -1, loading: false });
  if (fade) state.opening = fade;
  else if (state.cover === 1) state.cover = 0;
}

function giveUp(world: World, change: Change, failed: string[]): void {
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

function enter(world: World, { name, data, assets }: Change, pauses: boolean): void {
  const state = world.resource(SceneState);
  const scene = sceneNamed(world, name);
  const id = ++state.lastId;
  // The first scene follows none, and hears what the game's setup emitted.
  if (id > 1) {
    const since = world.storage.events.mark();
    since.counts.delete(SceneExited.name);
    Object.assign(world.resource(FreshScene), { id, since });
  }
  state.stack.push({ id, name, data, assets, pauses, timeScale: world.timeScale, timers: [] });
  if (pauses) world.timeScale = 0;
  actAs(world, id, () =>
    runNamed(world, `enter of ${name}`, () => {
      if (scene.enter?.(world, data) instanceof Promise) {
        throw new TandemError(
          'usage',
          `The scene "${name}" has an async \`enter\`, but a tick cannot wait. List its \`assets\` instead.`,
        );
      }
      for (const system of scene.systems ?? [])
        if (typeof system === 'object' && system.atStart) system.run(world);
    }),
  );
  world.emit(SceneEntered, { name });
}

/** Errors and warnings then name the game's own code. After a throw the name stays, for the report. */
function runNamed({ storage }: World, name: string, run: () => unknown): void {
  const { running } = storage;
  storage.running = name;
  run();
  storage.running = running;
}

/** Returns the scene's assets. */
function exitTop(world: World): string[] {
  const { stack } = world.resource(SceneState);
  const open = stack.at(-1)!;
  actAs(world, open.id, () => {
    runNamed(world, `exit of ${open.name}`, () => sceneNamed(world, open.name).exit?.(world));
    despawnMembers(world, open);
    cancelTimers(world, open);
    stack.pop();
  });
  if (open.pauses || !stack.length) world.timeScale = open.timeScale;
  world.emit(SceneExited, { name: open.name });
  return open.assets;
}
