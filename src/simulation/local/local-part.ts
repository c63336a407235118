import { MAX_CAPACITY } from '../../ecs/entity-table';
import { POSITIONS_PER_TICK } from '../../ecs/event-queues';
import type { Hook } from '../../ecs/hooks';
import { isEqualData } from '../../ecs/plain-data';
import { runSchedule, runSystem } from '../../ecs/run-systems';
import { type ScheduledSystem, orderSystems } from '../../ecs/schedule';
import { checkOptions } from '../../errors';
import type { InputEvent, Viewport } from '../../frame/input';
import { applyInput } from '../../systems/core/input/apply-input';
import { concernsRules, tellsOfLoad } from '../../systems/core/players/apply-player-input';
import type { Plugin } from '../../systems/core/plugin';
import { TIME_TOLERANCE } from '../../systems/core/time/timers';
import type { World } from '../../systems/core/world';
import { declaredBefore, wholeNumber } from '../game';
import { resolvePlugins } from '../plugins';
import type { Simulation } from '../simulation';
import { couchInput } from './couch';
import { type Outcome, deliver, takeOutcome } from './effects';
import { Glide } from './glide';
import { LocalWorld } from './local-world';
import { Mirror } from './mirror';

/** Holds the place in the local schedule at which the shared part ticks. */
function runRules(): void {}

/** One viewer's part of a game: a world of its own, which ticks around the shared part's and mirrors it. */
export class LocalPart {
  readonly world: LocalWorld;
  readonly mirror: Mirror;
  readonly glide: Glide;
  readonly systems: readonly ScheduledSystem<LocalWorld>[];
  /** The shared world's count of restores that needs no cut in the picture. A rollback raises it. */
  knownRestores = 0;
  /** For development checks: goes around what the mirror writes. */
  around = (work: () => void): void => work();
  private readonly plugins: readonly Plugin[];
  /** The plugins that the shared part has too. */
  private readonly doubled: readonly Plugin[];

  constructor(private readonly simulation: Simulation) {
    const { game, library, options, world: shared } = simulation;
    const own = game.game.local ?? {};
    checkOptions('local', own, [
      'actions',
      'players',
      'capacity',
      'setup',
      'systems',
      'stages',
      'hooks',
      'plugins',
    ]);
    this.plugins = resolvePlugins([
      ...game.plugins.filter(({ side }) => side === 'both'),
      ...(own.plugins ?? []),
    ]);
    this.doubled = this.plugins.filter(({ name }) => game.plugins.some((other) => other.name === name));
    const room = MAX_CAPACITY - game.capacity;
    this.world = new LocalWorld(shared, game.players!, {
      ...game,
      capacity:
        game.capacity + wholeNumber('local.capacity', own.capacity ?? Math.min(game.capacity, room), room),
      seed: `${options.seed} local`,
      actions: Object.assign({}, ...this.plugins.map(({ actions }) => actions), game.actions, own.actions),
      layers: game.game.layers,
      declaredBefore: declaredBefore.get(game.game),
      library,
      hooks: [...this.plugins.flatMap((plugin) => this.hooksOf(plugin)), ...(own.hooks ?? [])],
      plugins: this.plugins.map(({ name }) => name),
      side: 'local',
    });
    this.mirror = new Mirror(shared, this.world);
    this.glide = new Glide(shared, this.world);
    this.systems = this.orderSystems();
  }

  /** Follows the shared part's setup. */
  start(): void {
    const { simulation, world } = this;
    const { params, game } = simulation;
    const run = (name: string, work: () => unknown): unknown => simulation.run(name, work, world);
    for (const plugin of this.plugins) run(`${plugin.name} setup`, () => plugin.setup?.(world, params));
    run('local players', () =>
      (game.game.local?.players ?? [{}]).forEach((player) => world.addPlayer(player)),
    );
    this.show(takeOutcome(simulation.world));
    run('local setup', () => game.game.local?.setup?.(world, params));
    for (const system of this.systems) if (system.atStart) runSystem(world, system);
  }

  /**
   * Runs a tick: the stage `input`, then `rules`, then the other stages. `rules` runs one tick of the shared part, or
   * else returns what all that it did has come to.
   */
  step(input: readonly InputEvent[], rules: () => Outcome | void): void {
    const { simulation, world, systems } = this;
    if (simulation.failure) throw simulation.failure;
    try {
      this.catchUp();
      this.hear(input);
      runSchedule(world, systems, (position) => {
        if (systems[position].run === runRules) this.show(rules() ?? takeOutcome(simulation.world));
      });
    } catch (error) {
      throw (simulation.failure = error);
    }
  }

  /** Runs a tick around one of a recording, in which the players here have no say. */
  watch(rules: () => void): void {
    const arrived = this.simulation
      .pollAssets()
      .map(({ name, error }) => ({ type: 'asset' as const, name, failed: !!error }));
    this.step(arrived, () => {
      for (const player of this.world.localPlayers) player.takeEvents(undefined);
      rules();
    });
  }

  /** For a replay, during which the page sends no input. */
  resize(viewport: Viewport): void {
    if (!isEqualData(viewport, this.world.input.viewport)) this.hear([{ type: 'viewport', ...viewport }]);
  }

  /** The shared part's input for a tick that is played at this machine alone. */
  takeSharedInput(input: readonly InputEvent[]): InputEvent[] {
    // The rules pass over the canvas's size. It is recorded so that a video has the player's shape.
    const passed = input.filter((event) => event.type === 'viewport' || concernsRules(event));
    return [...passed, ...couchInput(this.world, input.some(tellsOfLoad))];
  }

  /** Shows the shared world as it is now, if a restore, a load or a seek has taken it elsewhere. */
  catchUp(): void {
    const { world } = this;
    const { shared, storage } = world;
    if (shared.restores === this.knownRestores) return;
    this.knownRestores = shared.restores;
    // The page counts the shared part's ticks, and storage compares those with the local part's.
    const skipped = Math.max(shared.tick - world.tick, 0);
    world.loadClock({ ...world.saveClock(), tick: world.tick + skipped });
    for (const queue of storage.events.queues.values()) {
      queue.moments = queue.moments.map((moment) => moment + skipped * POSITIONS_PER_TICK);
    }
    storage.events.moveTo(world.tick);
    world.lifecycle.reset();
    takeOutcome(shared);
    this.cut();
    this.show({ effects: [], teleported: [] });
    // So that a paused game shows what these derive.
    for (const system of this.systems) if (system.atStart) runSystem(world, system);
  }

  /** Keeps the next picture from gliding there. */
  cut(): void {
    this.glide.stop();
    this.world.storage.restores++;
  }

  private hear(input: readonly InputEvent[]): void {
    const { world } = this;
    const seats = world.localPlayers.map(({ devices }) => devices);
    this.simulation.forgetFailedAssets(input, world);
    for (const seat of seats) seat.beginEvents();
    // What the rules are sent comes back as one of their events.
    const own = input.filter((event) => event.type === 'asset' || !concernsRules(event));
    applyInput(world, own, (event) => seats.forEach((seat) => seat.hear(event)));
    for (const seat of seats) seat.endEvents();
  }

  private show({ effects, teleported }: Outcome): void {
    const { world } = this;
    const work = (): void => {
      this.followTime();
      const jumped = [...this.mirror.update(), ...teleported];
      for (const entity of jumped) world.skipGlide(entity);
      this.glide.apply(jumped);
      for (const effect of effects) deliver(world, effect);
    };
    this.around(() => this.simulation.run('a local hook', work, world));
  }

  private followTime(): void {
    const { world } = this;
    const seconds = world.shared.time - world.time;
    world.loadClock({ ...world.saveClock(), scaledTicks: world.shared.saveClock().scaledTicks });
    if (Math.abs(seconds) <= TIME_TOLERANCE) return;
    for (const plugin of this.plugins) this.passingOverShared(() => plugin.shiftTime?.(world, seconds));
  }

  private passingOverShared<T>(work: () => T): T {
    const { passesOverShared } = this.world;
    this.world.passesOverShared = true;
    try {
      return work();
    } finally {
      this.world.passesOverShared = passesOverShared;
    }
  }

  private hooksOf(plugin: Plugin): readonly Hook<World>[] {
    if (!this.doubled.includes(plugin)) return plugin.hooks ?? [];
    return (plugin.hooks ?? []).map((hook) => ({
      ...hook,
      run: (world, entity) => this.mirror.holds(entity, hook.component) || hook.run(world, entity),
    }));
  }

  private orderSystems(): ScheduledSystem<LocalWorld>[] {
    const parts = [...this.plugins, this.simulation.game.game.local ?? {}];
    const limited = this.doubled
      .flatMap(({ systems = [] }) => systems)
      .flatMap((system) => ('run' in system ? (system.runsGameCode ? [] : system.run) : system));
    return orderSystems<LocalWorld>(
      [{ name: 'rules', run: runRules, stage: 'rules' }, ...parts.flatMap((part) => part.systems ?? [])],
      [{ name: 'rules', after: 'input' }, ...parts.flatMap((part) => part.stages ?? [])],
    ).map((system) =>
      limited.includes(system.run)
        ? { ...system, run: (world) => this.passingOverShared(() => system.run(world)) }
        : system,
    );
  }
}
