import { type AssetHost, AssetLibrary } from '../assets/library';
import type { AssetSource } from '../assets/source';
import { copyData } from '../ecs/plain-data';
import { runSchedule, runSystem } from '../ecs/run-systems';
import { type ScheduledSystem, orderSystems } from '../ecs/schedule';
import type { TandemError } from '../errors';
import type { InputEvent, Viewport } from '../frame/input';
import type { LoadProgress } from '../frame/media';
import { MediaIds } from '../frame/media-ids';
import type { Seed } from '../math/random';
import { runBetweenTicks } from '../systems/core/held-states';
import { applyInput } from '../systems/core/input/apply-input';
import type { AssetStatus } from '../systems/core/assets/assets';
import { applyPlayerInput } from '../systems/core/players/apply-player-input';
import type { Plugin } from '../systems/core/plugin';
import { World } from '../systems/core/world';
import { type Game, type ResolvedGame, declaredBefore, isInTwoParts, resolveGame } from './game';
import type { LocalPart } from './local/local-part';

export interface SimulationOptions {
  readonly seed: Seed;
  readonly params?: object;
  readonly viewport: Viewport;
  /** Whether the run is an online match, or the replay of one. */
  readonly online?: boolean;
  /** Where assets come from, or the library of a simulation that this one follows. */
  readonly host: AssetHost | AssetLibrary;
}

/** What a simulation that somebody watches needs, if its game is in two parts. Other games never download it. */
export type LocalPartType = typeof LocalPart;

export async function localPartOf(game: Game): Promise<LocalPartType | undefined> {
  return isInTwoParts(game) ? (await import('./local/local-part')).LocalPart : undefined;
}

/** A lazy asset whose loading has ended, which the game learns through its input. */
export interface SettledAsset {
  readonly name: string;
  readonly error?: TandemError;
}

/** A game, stepped by ticks. The worker and `simulate()` both run this. */
export class Simulation {
  readonly game: ResolvedGame;
  readonly world: World;
  /** Absent where nobody watches, as on a server. */
  readonly local: LocalPart | undefined;
  readonly library: AssetLibrary;
  readonly systems: readonly ScheduledSystem<World>[];
  /** For tools, which must only look. */
  afterSystem?: (position: number) => void;
  /** Goes around setup and each tick. */
  watch = (work: () => void): void => work();
  /** What stopped the game. A world that threw in mid-tick is in no state to go on from. */
  failure: unknown;
  /** A copy for the game's code, since the recording keeps the originals. */
  readonly params: object;

  constructor(
    game: Game,
    public options: SimulationOptions,
    Local?: LocalPartType,
  ) {
    const { seed, params, viewport, host } = options;
    this.game = resolveGame(game, params);
    this.params = copyData(this.game.params, 'params');
    const parts = [...this.game.plugins, game];
    this.library = host instanceof AssetLibrary ? host : new AssetLibrary(host, new MediaIds());
    this.systems = orderSystems(
      parts.flatMap((part) => part.systems ?? []),
      parts.flatMap((part) => part.stages ?? []),
    );
    this.world = new World({
      ...this.game,
      seed,
      layers: game.layers,
      declaredBefore: declaredBefore.get(game),
      library: this.library,
      hooks: parts.flatMap((part) => part.hooks ?? []),
      plugins: this.game.plugins.map((plugin) => plugin.name),
      side: this.game.players && 'shared',
    });
    this.world.online = !!options.online;
    this.local = Local && new Local(this);
    if (this.shown.side !== 'shared') applyInput(this.shown, [{ type: 'viewport', ...viewport }]);
  }

  /** The world that has the devices, and is drawn and heard. */
  get shown(): World {
    return this.local?.world ?? this.world;
  }

  /** Loads the assets that are not lazy, and sets the world up. */
  async start(onProgress?: (progress: LoadProgress) => void): Promise<void> {
    await this.loadNeededAssets(onProgress);
    this.watch(() => {
      this.setUpPlugins(this.game.plugins);
      this.setUpGame();
      this.runAtStart(this.systems);
    });
    this.local?.start();
  }

  setUpPlugins(plugins: readonly Plugin[]): void {
    for (const plugin of plugins)
      this.run(`${plugin.name} setup`, (world) => plugin.setup?.(world, this.params));
  }

  setUpGame(): void {
    this.run('setup', (world) => this.game.game.setup?.(world, this.params));
  }

  runAtStart(systems: readonly ScheduledSystem<World>[]): void {
    for (const system of systems) if (system.atStart) runSystem(this.world, system);
  }

  /** For a new run from a save or a snapshot, which may take the place of a match's replay. */
  goOffline(): void {
    this.options = { ...this.options, online: false };
    this.world.online = false;
  }

  /** Runs a tick of the shared part alone. */
  step(input: readonly InputEvent[]): void {
    if (this.failure) throw this.failure;
    try {
      runBetweenTicks(this.world);
      this.forgetFailedAssets(input);
      if (this.game.players) applyPlayerInput(this.world, this.game.players, input);
      else applyInput(this.world, input);
      this.watch(() => runSchedule(this.world, this.systems, this.afterSystem));
      runBetweenTicks(this.world);
    } catch (error) {
      throw (this.failure = error);
    }
  }

  /** Runs code against the world between ticks, reporting what it throws as a system's error. */
  run<T>(name: string, run: (world: World) => T, world = this.world): T {
    return runSystem(world, { name, run, conditions: [] }) as T;
  }

  view(): unknown {
    this.local?.catchUp();
    return this.run('view', (world) => copyData(this.game.game.view?.(world), 'view'), this.shown);
  }

  /** Whether the state, or this input for the next tick, counts on an asset that is not here. */
  lacksAssets(input: readonly InputEvent[] = []): boolean {
    return this.neededAssets(input).some(([, source]) => !this.library.has(source));
  }

  loadNeededAssets(
    onProgress?: (progress: LoadProgress) => void,
    input: readonly InputEvent[] = [],
  ): Promise<void> {
    return this.library.require(this.neededAssets(input), onProgress);
  }

  /** Starts loading what systems have asked for, and returns those that have ended. */
  pollAssets(): SettledAsset[] {
    return this.assetsThatAre('loading').flatMap(([name, source]) => {
      const { settled, error } = this.library.request(name, source);
      return settled ? [{ name, error }] : [];
    });
  }

  /** Resolves when every asset that `pollAssets` started has loaded or failed. */
  async assetsSettled(): Promise<void> {
    await Promise.all(
      this.assetsThatAre('loading').map(([name, source]) => this.library.request(name, source).done),
    );
  }

  /** Frees what the game has released, and forgets failures so that they can be tried again. */
  dropUnusedAssets(): void {
    const used = this.assetsThatAre('loading', 'ready');
    for (const asset of this.world.assets.declared) if (!used.includes(asset)) this.library.release(asset[1]);
  }

  /** A system may ask again in the very tick that tells it of the failure, and must get a new attempt. */
  forgetFailedAssets(input: readonly InputEvent[], { assets } = this.world): void {
    for (const event of input) {
      if (event.type !== 'asset' || !event.failed || assets.status(event.name) !== 'loading') continue;
      this.library.release(assets.declared[assets.code(event.name) - 1][1]);
    }
  }

  private neededAssets(input: readonly InputEvent[]): (readonly [string, AssetSource])[] {
    const arrives = (name: string): boolean =>
      input.some((event) => event.type === 'asset' && event.name === name && !event.failed);
    return [
      ...this.assetsThatAre('ready'),
      ...this.assetsThatAre('loading').filter(([name]) => arrives(name)),
    ];
  }

  /** In either part. */
  assetsThatAre(...statuses: AssetStatus[]): (readonly [string, AssetSource])[] {
    const worlds = this.local ? [this.world, this.local.world] : [this.world];
    return this.world.assets.declared.filter(([name]) =>
      worlds.some(({ assets }) => statuses.includes(assets.status(name))),
    );
  }
}
