import { componentAdvisers } from '../systems/core/advice';
import { Camera } from '../systems/core/camera/camera';
import type { World } from '../systems/core/world';
import type { Simulation } from './simulation';

/** Ticks between two looks, so that advisers may search crowds. */
const INTERVAL = 60;

function* adviseOnCameras(world: World): Iterable<string> {
  if (world.query(Camera).some((camera) => world.get(camera, Camera).fov > Math.PI))
    yield "A Camera's fov is over π, but it is in radians. For degrees, write math.radians(75).";
}

/** Reports, once each, what is allowed but is hardly what the game means. */
export function guardAdvice(simulation: Simulation, report: (warning: string) => void): void {
  const { world, watch, game } = simulation;
  const advisers = [adviseOnCameras, ...game.plugins.flatMap(({ advise }) => advise ?? [])];
  const reported = new Set<string>();
  simulation.watch = (work) => {
    watch(work);
    // From the first tick, since a system may finish what setup began.
    if (world.tick % INTERVAL !== 1) return;
    const more = world.tables.flatMap(({ definition }) => componentAdvisers.get(definition) ?? []);
    for (const advice of [...advisers, ...more].flatMap((advise) => [...advise(world)])) {
      if (!reported.has(advice)) report(advice);
      reported.add(advice);
    }
  };
}
