// Loading a save, hot reloading and opening a replay that begins at a save are all this one operation.
import type { Snapshot } from '../../ecs/snapshot';
import { TandemError, messageOf } from '../../errors';
import { refusal } from '../../formats/container';
import type { SavedState } from '../../formats/save-file';
import { MediaIds } from '../../frame/media-ids';
import { Extraction } from '../../systems/core/extraction/extraction';
import type { Load } from '../../systems/core/load';
import { spawnFor } from '../../systems/core/ownership';
import type { Plugin } from '../../systems/core/plugin';
import { pluginsOfSave } from '../first-version';
import { pluginsOf } from '../game';
import { Simulation } from '../simulation';
import { restoreTo, snapshotOf } from '../state';
import { type ImportOptions, MIGRATE, importState } from './import-state';
import { checkCameraLayers, checkExternalStates, followLaziness } from './reconcile-kernel';

/** Enough for a system that spawns a level to notice that there is none. */
const REHEARSED_TICKS = 3;

/**
 * Makes a snapshot for this simulation from a state that any version of its game saved, and loads the assets that it
 * uses. The work is done in a world of its own, so a refusal leaves the running one untouched.
 */
export async function adoptState(
  simulation: Simulation,
  state: SavedState,
  { lenient = false, online = simulation.options.online }: ImportOptions & { online?: boolean } = {},
): Promise<Snapshot> {
  const imported = importState(simulation, state, { lenient });
  const { plugins, game } = simulation.game;
  const known = state.plugins ?? pluginsOfSave(plugins, state);
  const added = plugins.filter(({ name }) => !known.includes(name));
  const scratch = new Simulation(game, { ...simulation.options, online, host: simulation.library });
  try {
    await scratch.loadNeededAssets();
    scratch.setUpPlugins(plugins.filter((plugin) => !added.includes(plugin)));
    const load = createLoad(scratch, lenient);
    try {
      restoreTo(scratch, imported);
    } catch {
      // Only a plugin's own `copy` can throw here, on nested data of a shape that it never wrote.
      throw refusal('save', "a plugin's state in it is damaged. Use another copy of the file.");
    }
    if (state.eagerAssets) followLaziness(scratch.world, state.eagerAssets);
    await scratch.loadNeededAssets();
    asRefusal(lenient, () => {
      checkCameraLayers(scratch.world, load);
      for (const plugin of plugins) {
        // As at the start of a game, what a plugin's setup makes belongs to no scene.
        if (added.includes(plugin)) spawnFor(scratch.world, null, () => scratch.setUpPlugins([plugin]));
        scratch.run(`${plugin.name} reconcile`, (world) => plugin.reconcile?.(world, load));
      }
      scratch.run('loading', (world) => checkExternalStates(world, imported, load));
      scratch.runAtStart(scratch.systems.filter(({ run }) => added.some((plugin) => brings(plugin, run))));
    });
    await scratch.loadNeededAssets();
    if (!lenient) asRefusal(lenient, () => drawOnce(scratch));
    return snapshotOf(scratch);
  } finally {
    scratch.world.dispose();
  }
}

function brings({ systems = [] }: Plugin, run: unknown): boolean {
  return systems.some((system) => 'run' in system && system.run === run);
}

/** `scratch` has just had its plugins set up. */
function createLoad(scratch: Simulation, lenient: boolean): Load {
  const beforeSetup = snapshotOf(scratch);
  let hasRehearsed = false;
  function tryOut<Result>(work: () => Result): Result {
    const before = snapshotOf(scratch);
    try {
      return work();
    } finally {
      restoreTo(scratch, before);
    }
  }
  function rehearseAfter(begin: () => unknown): void {
    try {
      tryOut(() => {
        begin();
        for (let i = 0; i < REHEARSED_TICKS; i++) scratch.step([]);
      });
    } catch {
      // The code was not written to run twice. What it did before it threw is all that there is to learn.
    }
  }
  return {
    refuse(what) {
      if (lenient) return;
      throw refusal('save', `it uses ${what}, which this game no longer has. For old saves, ${MIGRATE}`);
    },
    fail(problem) {
      if (!lenient) throw refusal('save', `it no longer fits this game. ${problem}`);
    },
    tryOut,
    rehearse() {
      if (hasRehearsed) return;
      hasRehearsed = true;
      rehearseAfter(() => {
        restoreTo(scratch, beforeSetup);
        scratch.setUpGame();
        scratch.runAtStart(scratch.systems);
      });
      for (const plugin of scratch.game.plugins) {
        if (plugin.rehearse) rehearseAfter(() => plugin.rehearse!(scratch.world));
      }
    },
  };
}

/** Finds names that only drawing looks up, such as a sheet's frame or a camera's layers. */
function drawOnce(scratch: Simulation): void {
  const { world, game } = scratch;
  const buffers = { take: (bytes: number) => new ArrayBuffer(bytes), give(): void {} };
  const types = pluginsOf(game.game).flatMap((plugin) => plugin.extractors ?? []);
  const extraction = new Extraction(world, types, new MediaIds(), buffers);
  scratch.run('drawing', () => extraction.extract({ viewport: world.input.viewport, textureSlots: 1 }));
}

function asRefusal(lenient: boolean, work: () => void): void {
  try {
    work();
  } catch (error) {
    if (lenient) throw error;
    const cause = (error as Error).cause ?? error;
    if (cause instanceof TandemError && cause.code === 'file') throw cause;
    const problem = `it no longer fits this game. ${messageOf(cause)} For old saves, ${MIGRATE}`;
    throw Object.assign(refusal('save', problem), { cause });
  }
}
