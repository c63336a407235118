// What the worker loads only when a state or a replay is opened or saved.
import type { Snapshot } from '../ecs/snapshot';
import { encodeState } from '../formats/save-file';
import type { Recording } from '../frame/recording';
import type { FrameMaker } from '../simulation/frame-maker';
import { listChanges } from '../simulation/history/divergence';
import { openRecording } from '../simulation/history/open-recording';
import { Timeline } from '../simulation/history/timeline';
import { Recorder } from '../simulation/recorder';
import { exportState } from '../simulation/saves/export-state';
import type { Simulation } from '../simulation/simulation';
import { restoreTo, snapshotOf } from '../simulation/state';
import { type GameServer, now } from './game-server';

export { readSave, writeSave } from '../simulation/saves/load-save';
export { hashWorld } from '../ecs/hash';
export { snapshotOf };

/** Begins a new recording, at a snapshot or else at the present state. */
export function rebase(server: GameServer, snapshot?: Snapshot, simulation = server.simulation): Recording {
  if (snapshot) {
    restoreTo(simulation, snapshot);
    simulation.goOffline();
  }
  const origin = snapshotOf(simulation);
  const { keeping } = server.timeline;
  server.timeline = Object.assign(new Timeline(new Recorder(simulation), now, origin), { keeping });
  return Object.assign(server.recorder.recording, { base: encodeState(exportState(simulation, origin)) });
}

export async function open(server: GameServer, recording: Recording): Promise<string[]> {
  await replaceSimulation(server, async (prepare) => {
    const host = server.simulation.library;
    server.timeline = await openRecording(server.game, recording, { host, now, prepare });
  });
  return listChanges(server.simulation, recording);
}

/**
 * Lets `install` put a new simulation in place, on the same library. Then frees what only the old one used,
 * or, if `install` throws, what only the new one did.
 */
export async function replaceSimulation(
  server: GameServer,
  install: (prepare: (simulation: Simulation) => void) => Promise<void>,
): Promise<void> {
  const { library, world, local } = server.simulation;
  const ofAssets = new Set([...library.entries.values()].flatMap(({ media }) => media));
  const ofPictures = [...library.ids.used].filter((id) => !ofAssets.has(id));
  let frames!: FrameMaker;
  try {
    await install((simulation) => void (frames = server.prepare(simulation)));
    server.frames = frames;
    world.dispose();
    local?.world.dispose();
    for (const id of ofPictures) library.ids.release(id);
  } finally {
    const declared = new Set(server.simulation.world.assets.declared.map(([, source]) => source));
    for (const source of library.entries.keys()) if (!declared.has(source)) library.release(source);
  }
}
