import type { AssetSource } from '../../assets/source';
import { TandemError } from '../../errors';
import { type Change, isNamed } from '../../frame/hot-change';
import type { Game } from '../../simulation/game';
import { fitParams } from '../../simulation/history/open-recording';
import { adoptState } from '../../simulation/saves/adopt-state';
import { exportState } from '../../simulation/saves/export-state';
import { Simulation, localPartOf } from '../../simulation/simulation';
import { restoreTo, snapshotOf } from '../../simulation/state';
import { rebase, replaceSimulation } from '../../workers/game-files';
import { type GameServer, workerTools } from '../../workers/game-server';
import type { Handshake } from '../../workers/protocol';
import { serving } from '../../workers/serve';

/** Lets the page have this worker's script, at this URL and in this file, run again for its new game. */
export function allowHotReload(url: string, file: string): void {
  if (!workerTools.has('hot reload'))
    workerTools.set('hot reload', async (server) => new Swapper(server, url, file));
}

const RELOAD_HINT =
  "Saving kept the old world: `setup` and open scenes' `enter` did not run in it again. " +
  'If this needs something that they now make, reload the page.';

/** Adds the likely cause to errors in which game code asked the world for what it lacks. */
function explainMissingSetup(server: GameServer): void {
  const advance = server.advance.bind(server);
  server.advance = (request) =>
    advance(request).catch((error: unknown) => {
      const isRefusal =
        error instanceof TandemError && error.cause instanceof TandemError && error.cause.code === 'usage';
      if (isRefusal && !error.message.endsWith(RELOAD_HINT)) {
        const { message } = error;
        error.message = `${message}\n${RELOAD_HINT}`;
        error.stack = error.stack?.replace(message, () => error.message);
      }
      throw error;
    });
}

export class Swapper {
  /** What was saved since the last swap that worked. */
  private newGame: Game | undefined;
  private readonly changedFiles = new Set<string>();
  private hasSwapped = false;

  constructor(
    private readonly server: GameServer,
    private readonly url: string,
    private readonly file: string,
  ) {}

  concerns({ entries, file }: Change): boolean {
    return entries.includes(this.file) || this.assetsFrom(file).length > 0;
  }

  /** Loads the new code, while the old runs on. */
  async fetch({ entries, file, timestamp }: Change): Promise<void> {
    this.changedFiles.add(file);
    if (!entries.includes(this.file)) return;
    const url = new URL(this.url);
    url.search += `${url.search ? '&' : ''}t=${timestamp}`;
    serving.instead = (game) => (this.newGame = game);
    await import(/* @vite-ignore */ url.href);
  }

  /** Moves the state into a world of the new game. If that fails, the old one is as it was. */
  async swap(): Promise<Handshake> {
    const { server } = this;
    const old = server.simulation;
    const { library, world } = old;
    if (old.failure) await server.seek(world.tick - 1);
    const state = exportState(old, snapshotOf(old));
    const game = this.newGame ?? server.game;

    const stale = [...this.changedFiles].flatMap((file) => this.assetsFrom(file));
    const setAside = new Map(stale.map((source) => [source, library.peek(source)!]));
    for (const source of stale) library.entries.delete(source);
    try {
      await replaceSimulation(server, async (prepare) => {
        const params = fitParams(game, old.options.params ?? {});
        const simulation = new Simulation(
          game,
          { ...old.options, params, host: library },
          await localPartOf(game),
        );
        prepare(simulation);
        await simulation.start();
        if (old.local) simulation.local?.world.takePlayersOf(old.local.world);
        const { outbox } = simulation.shown;
        outbox.sounds.length = outbox.messages.length = 0;
        restoreTo(simulation, await adoptState(simulation, state, { lenient: true }));
        rebase(server, undefined, simulation);
      });
    } catch (error) {
      for (const [source, entry] of setAside) {
        library.release(source);
        library.entries.set(source, entry);
      }
      throw error;
    }
    server.game = game;
    if (!this.hasSwapped) explainMissingSetup(server);
    this.hasSwapped = true;
    this.changedFiles.clear();
    return server.handshake();
  }

  private assetsFrom(file: string): AssetSource[] {
    return [...this.server.simulation.library.entries].flatMap(([source, { urls }]) =>
      urls.some((url) => isNamed(url, file)) ? [source] : [],
    );
  }
}
