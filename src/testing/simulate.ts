import { checkOptions, usageError } from '../errors';
import type { FileBytes } from '../formats/container';
import { decodeReplay } from '../formats/replay-file';
import type { Viewport } from '../frame/input';
import type { Seed } from '../math/random';
import type { Game } from '../simulation/game';
import { guard } from '../simulation/guards';
import { openRecording } from '../simulation/history/open-recording';
import { Timeline } from '../simulation/history/timeline';
import { Recorder } from '../simulation/recorder';
import { Simulation, localPartOf } from '../simulation/simulation';
import { DEFAULT_VIEWPORT } from '../systems/core/input/state';
import type { System } from '../systems/core/plugin';
import { createNodeHost } from '../server/node-host';
import { Sim, now } from './sim';

/** The options of `simulate`. */
export interface SimulateOptions<Action extends string = string, Params extends object = object> {
  /** 1 by default. */
  readonly seed?: Seed;
  readonly params?: Partial<Params>;
  /** 800×600 at a pixel ratio of 1 by default. */
  readonly viewport?: Partial<Viewport>;
  /** The folder that relative asset URLs count from, as Vite's root. The working directory by default. */
  readonly root?: string;
  /** Seconds for which a download may stall; 30 by default. */
  readonly timeout?: number;
  /**
   * Runs just these in place of the game's own setup and systems, on an empty world that has the game's
   * actions, assets, hooks and plugins.
   */
  readonly only?: readonly System<Action>[];
  /** A replay file. The game begins at its start, with its seed, parameters and viewport. */
  readonly replay?: FileBytes;
}

/** Runs a game without a browser, a worker or a clock. */
export async function simulate<Action extends string, Params extends object, View>(
  game: Game<Action, Params, View>,
  options: NoInfer<SimulateOptions<Action, Params>> = {},
): Promise<Sim<Action, View>> {
  checkOptions('simulate', options, ['seed', 'params', 'viewport', 'root', 'timeout', 'only', 'replay']);
  checkOptions('viewport', options.viewport ?? {}, [...Object.keys(DEFAULT_VIEWPORT), 'insets']);
  const { seed = 1, params, root = process.cwd(), timeout = 30, only, replay } = options;
  const tested = only
    ? { ...game, setup: undefined, systems: only, local: game.local && { players: game.local.players } }
    : game;
  const host = createNodeHost(root, timeout);
  const warnings: string[] = [];
  const prepare = (simulation: Simulation): void =>
    guard(simulation, (warning) => {
      warnings.push(warning);
      console.warn(warning);
    });
  if ('replay' in options) {
    if ((options.seed ?? params ?? options.viewport) !== undefined) {
      throw usageError('A replay brings its own seed, params and viewport. Leave them out of simulate().');
    }
    return new Sim(
      await openRecording(tested, await decodeReplay(replay!), { host, now, prepare }),
      warnings,
      true,
    );
  }
  const viewport = { ...DEFAULT_VIEWPORT, ...options.viewport };
  const simulation = new Simulation(tested, { seed, params, viewport, host }, await localPartOf(tested));
  prepare(simulation);
  await simulation.start();
  const timeline = new Timeline(new Recorder(simulation), now);
  timeline.keeping = !!game.history;
  return new Sim(timeline, warnings, false);
}
