import { restoreSnapshot } from '../ecs/restore';
import { type Snapshot, takeSnapshot } from '../ecs/snapshot';
import { usageError } from '../errors';
import type { Simulation } from './simulation';

export function snapshotOf({ failure, world }: Simulation, spare?: Snapshot): Snapshot {
  if (failure)
    throw usageError('The game stopped in mid-tick, so it has no state to save. Restore a snapshot.');
  return takeSnapshot(world, spare);
}

/** Follow with `loadNeededAssets`: the snapshot may use assets that are not loaded here. */
export function restoreTo(simulation: Simulation, snapshot: Snapshot): void {
  restoreSnapshot(simulation.world, snapshot);
  simulation.failure = undefined;
}
