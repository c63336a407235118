import type { SystemOptions } from '../../ecs/schedule';
import { checkOptions, describe, usageError } from '../../errors';
import { SceneRetry } from '../../frame/features/scenes';
import { leaveOutNames } from '../core/held-states';
import { ownerSlot } from '../core/ownership';
import type { Plugin } from '../core/plugin';
import type { World } from '../core/world';
import { changeScenes, leaveOutScenes } from './changes';
import { actAs, actFor } from './ownership';
import { reconcileScenes, rehearseScenes } from './reconcile';
import { goToScene, inScene, runningId } from './requests';
import { downloadReporter } from './retry';
import { type Scene, type SceneOptions, SceneState, registry } from './state';

/** Scenes by name. Changes happen in the stage `scenes`, between `physics` and `late`. */
export function scenes(list: Readonly<Record<string, Scene>>, options: SceneOptions = {}): Plugin {
  checkOptions('scenes', options, ['first', 'fade', 'color', 'loadingBar', 'retryText', 'onLoadError']);
  const { first = Object.keys(list)[0] } = options;
  return {
    name: 'scenes',
    options: { list, ...options },
    vocabulary: Object.keys(list).map((name) => `scene ${name}`),
    page: { module: 'tandem-engine/scenes/page', export: 'retryNotice', argument: options.retryText ?? {} },
    messages: [SceneRetry],
    extractors: [downloadReporter],
    setup(world) {
      Object.assign(world.local(registry), { scenes: list, options });
      world.local(ownerSlot).spawnFor = (owner, work) => actFor(world, owner, work);
      for (const name of Object.keys(list)) world.local(leaveOutNames).add(name);
      // A save from before the game had scenes.
      if (world.tick) goToScene(world, first, { fade: 0 });
    },
    reconcile: (world, load) => reconcileScenes(world, load, first),
    rehearse: rehearseScenes,
    leaveOut: leaveOutScenes,
    stages: [{ name: 'scenes', before: 'late' }],
    systems: [
      {
        name: 'changeScenes',
        stage: 'scenes',
        atStart: true,
        runsGameCode: true,
        readsScreen: true,
        run(world) {
          // The game's setup may have chosen another.
          if (!world.tick && !world.resource(SceneState).change) goToScene(world, first, { fade: 0 });
          changeScenes(world);
        },
      },
      ...Object.entries(list).flatMap(([name, scene]) => systemsOf(name, scene)),
    ],
  };
}

function systemsOf(name: string, scene: Scene): SystemOptions<World>[] {
  if (typeof scene !== 'object' || !scene) {
    throw usageError(
      `The scene "${name}" is ${describe(scene)}. Give an object, such as { enter, systems }.`,
    );
  }
  checkOptions('scene', scene, ['assets', 'enter', 'exit', 'systems', 'pauses']);
  const systems = (scene.systems ?? []).map((system): SystemOptions<World> => {
    const options = typeof system === 'function' ? { run: system } : system;
    if (typeof options?.run === 'function') return options;
    throw usageError(`A system of the scene "${name}" is ${describe(system)}. List functions, uncalled.`);
  });
  const owned = new Map<unknown, SystemOptions<World>['run']>(
    systems.map(({ run }) => [run, (world) => actAs(world, runningId(world, name), () => run(world))]),
  );
  const follow = (others: SystemOptions<World>['after'] = []): SystemOptions<World>['after'] =>
    [others].flat().map((other) => owned.get(other) ?? other);
  return systems.map((system) => ({
    ...system,
    name: system.name ?? (system.run.name || `a system of ${name}`),
    run: owned.get(system.run)!,
    before: follow(system.before),
    after: follow(system.after),
    when: [inScene(name), ...[system.when ?? []].flat()],
    atStart: false,
    runsGameCode: true,
  }));
}
