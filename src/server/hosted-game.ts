import { AssetLibrary } from '../assets/library';
import { isNamed } from '../frame/hot-change';
import { MediaIds } from '../frame/media-ids';
import { buildOf, expectPlayers } from '../net/checks';
import type { Game } from '../simulation/game';
import { guard } from '../simulation/guards';
import { Simulation } from '../simulation/simulation';
import { DEFAULT_VIEWPORT } from '../systems/core/input/state';
import { createNodeHost } from './node-host';

const DOWNLOAD_SECONDS = 30;

/** A game that a server offers. All its matches share one copy of the assets. */
export interface HostedGame {
  readonly name: string;
  readonly build: string;
  /** Whether one of its assets has come from a file of this name. */
  hasLoaded(file: string): boolean;
  /** A new match's world, set up. */
  start(seed: number): Promise<Simulation>;
}

/** `isWatched` turns the development checks on, which cost more than a small game's ticks do. */
export async function loadGame(
  name: string,
  game: Game,
  root: string,
  isWatched: boolean,
): Promise<HostedGame> {
  const host = new AssetLibrary(createNodeHost(root, DOWNLOAD_SECONDS), new MediaIds());
  const create = (seed: number): Simulation =>
    new Simulation(game, { seed, viewport: DEFAULT_VIEWPORT, host, online: true });
  const first = create(0);
  expectPlayers(first);
  await first.loadNeededAssets();
  return {
    name,
    build: buildOf(first),
    hasLoaded: (file) =>
      [...host.entries.values()].some(({ urls }) => urls.some((url) => isNamed(url, file))),
    async start(seed) {
      const simulation = create(seed);
      if (isWatched) guard(simulation, (warning) => console.warn(warning));
      await simulation.start();
      return simulation;
    },
  };
}
