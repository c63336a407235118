import { componentAdvisers } from '../systems/core/advice';
import { Camera } from '../systems/core/camera/camera';
import type { Plugin } from '../systems/core/plugin';
import type { World } from '../systems/core/world';
import { resolvePlugins } from './plugins';
import type { Simulation } from './simulation';

/** Ticks between two looks, so that advisers may search crowds. */
const INTERVAL = 60;

function* adviseOnCameras(world: World): Iterable<string> {
  if (world.query(Camera).some((camera) => world.get(camera, Camera).fov > Math.PI))
    yield "A Camera's fov is over π, but it is in radians. For degrees, write math.radians(75).";
}

function* adviceFor(world: World, plugins: readonly Plugin[]): Iterable<string> {
  yield* adviseOnCameras(world);
  for (const { advise } of plugins) if (advise) yield* advise(world);
  for (const { definition } of [...world.tables]) yield* componentAdvisers.get(definition)?.(world) ?? [];
}

/** Reports, once each, what is allowed but is hardly what the game means. */
export function guardAdvice(simulation: Simulation, report: (warning: string) => void): void {
  const { world, watch, game, local } = simulation;
  const localPlugins = resolvePlugins(game.game.local?.plugins ?? []);
  const reported = new Set<string>();
  simulation.watch = (work) => {
    watch(work);
    // From the first tick, since a system may finish what setup began.
    if (world.tick % INTERVAL !== 1) return;
    for (const advice of [
      ...adviceFor(world, game.plugins),
      ...(local ? adviceFor(local.world, localPlugins) : []),
    ]) {
      if (!reported.has(advice)) report(advice);
      reported.add(advice);
    }
  };
}
