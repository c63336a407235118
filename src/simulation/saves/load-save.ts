import type { Snapshot } from '../../ecs/snapshot';
import type { FileBytes } from '../../formats/container';
import { decodeSave, encodeSave } from '../../formats/save-file';
import type { Simulation } from '../simulation';
import { snapshotOf } from '../state';
import { adoptState } from './adopt-state';
import { exportState } from './export-state';

export function writeSave(simulation: Simulation): Promise<Uint8Array<ArrayBuffer>> {
  return encodeSave(exportState(simulation, snapshotOf(simulation)));
}

/** Reads a save and loads the assets that it uses, all before the running game is touched. */
export async function readSave(simulation: Simulation, file: FileBytes): Promise<Snapshot> {
  return adoptState(simulation, await decodeSave(file));
}
