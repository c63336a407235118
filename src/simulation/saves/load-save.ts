import type { Snapshot } from '../../ecs/snapshot';
import { checkOptions, describe, usageError } from '../../errors';
import type { FileBytes } from '../../formats/container';
import { decodeSave, encodeSave } from '../../formats/save-file';
import type { SaveRequest } from '../../frame/save-request';
import { takeHeldState } from '../../systems/core/held-states';
import { Simulation } from '../simulation';
import { restoreTo, snapshotOf } from '../state';
import { adoptState } from './adopt-state';
import { exportState } from './export-state';

export async function writeSave(
  simulation: Simulation,
  options: SaveRequest = {},
): Promise<Uint8Array<ArrayBuffer>> {
  checkOptions('save', options, ['leaveOut', 'held']);
  const { leaveOut, held } = options;
  if (leaveOut !== undefined && !Array.isArray(leaveOut))
    throw usageError(`save()'s \`leaveOut\` is ${describe(leaveOut)}. Give a list of names.`);
  const snapshot = held === undefined ? snapshotOf(simulation) : takeHeldState(simulation.world, held);
  if (!leaveOut) return encodeSave(exportState(simulation, snapshot));
  const { plugins, game } = simulation.game;
  const copy = new Simulation(game, { ...simulation.options, host: simulation.library });
  try {
    await copy.loadNeededAssets();
    copy.setUpPlugins(plugins);
    restoreTo(copy, snapshot);
    await copy.loadNeededAssets();
    for (const plugin of plugins)
      copy.run(`${plugin.name} leaveOut`, (world) => plugin.leaveOut?.(world, leaveOut));
    return await encodeSave(exportState(copy, snapshotOf(copy)));
  } finally {
    copy.world.dispose();
  }
}

/** Reads a save and loads the assets that it uses, all before the running game is touched. */
export async function readSave(simulation: Simulation, file: FileBytes): Promise<Snapshot> {
  return adoptState(simulation, await decodeSave(file), { online: false });
}
