import type { Snapshot } from '../../ecs/snapshot';
import type { FileBytes } from '../../formats/container';
import { decodeSave, encodeSave } from '../../formats/save-file';
import { AssetStatuses } from '../../systems/assets/assets';
import type { Simulation } from '../simulation';
import { snapshotOf } from '../state';
import { exportState } from './export-state';
import { importState } from './import-state';

export function writeSave(simulation: Simulation): Promise<Uint8Array<ArrayBuffer>> {
  return encodeSave(exportState(simulation, snapshotOf(simulation)));
}

/** Reads a save and loads the assets that it uses, all before the running game is touched. */
export async function readSave(simulation: Simulation, file: FileBytes): Promise<Snapshot> {
  const snapshot = importState(simulation, await decodeSave(file));
  const statuses = snapshot.resources[AssetStatuses.id]?.fields.changed[0] as Map<string, string> | undefined;
  const ready = simulation.world.assets.declared.filter(
    ([name, { lazy }]) => (statuses?.get(name) ?? (lazy ? 'unloaded' : 'ready')) === 'ready',
  );
  await simulation.library.require(ready);
  return snapshot;
}
