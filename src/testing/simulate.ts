import { copyData } from '../ecs/plain-data';
import type { Snapshot } from '../ecs/snapshot';
import { eventName } from '../ecs/world';
import { type TandemError, checkOptions, describe, usageError } from '../errors';
import type { EventType, PayloadArgument } from '../frame/event-type';
import type { Viewport } from '../frame/input';
import type { LoopState, SoundEvent } from '../frame/media';
import type { Seed } from '../math/random';
import type { Game } from '../simulation/game';
import { Simulation } from '../simulation/simulation';
import { currentLoops } from '../systems/audio/looping-sound';
import { DEFAULT_VIEWPORT } from '../systems/input/state';
import type { System } from '../systems/plugin';
import type { World } from '../systems/world';
import { createNodeHost } from './node-host';
import { VirtualPlayer } from './virtual-player';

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
}

/** Runs a game without a browser, a worker or a clock. */
export async function simulate<Action extends string, Params extends object, View>(
  game: Game<Action, Params, View>,
  options: NoInfer<SimulateOptions<Action, Params>> = {},
): Promise<Sim<Action, View>> {
  checkOptions('simulate', options, ['seed', 'params', 'viewport', 'root', 'timeout', 'only']);
  checkOptions('viewport', options.viewport ?? {}, Object.keys(DEFAULT_VIEWPORT));
  const { seed = 1, params, root = process.cwd(), timeout = 30, only } = options;
  const simulation = new Simulation(only ? { ...game, setup: undefined, systems: only } : game, {
    seed,
    params,
    viewport: { ...DEFAULT_VIEWPORT, ...options.viewport },
    host: createNodeHost(root, timeout),
  });
  await simulation.start();
  return new Sim(simulation);
}

/** A game under test. Input waits for the next `step`. */
export class Sim<Action extends string = string, View = unknown> extends VirtualPlayer<Action> {
  /** @internal */
  constructor(private readonly simulation: Simulation) {
    super(simulation.world);
  }

  /** Every one-shot sound so far. */
  get sounds(): readonly SoundEvent[] {
    return [...this.world.outbox.sounds];
  }

  /** The sounds that are looping now. */
  get loops(): readonly LoopState[] {
    return currentLoops(this.world);
  }

  get view(): View {
    return this.simulation.view() as View;
  }

  /** The payloads of every message of this type that the game has sent to the page. */
  messages<Payload>(type: EventType<Payload>): Payload[] {
    const wanted = eventName(type);
    return this.world.outbox.messages.flatMap(({ name, payload }) =>
      name === wanted ? [payload as Payload] : [],
    );
  }

  /** Sends a message as the page would. */
  send<Payload>(type: EventType<Payload>, ...[payload]: PayloadArgument<NoInfer<Payload>>): this {
    return this.queue({ type: 'message', name: eventName(type), payload: copyData(payload, type.name) });
  }

  step(ticks = 1): this {
    if (!Number.isInteger(ticks) || ticks < 0) {
      throw usageError(`step() got ${describe(ticks)}. Give a whole number of ticks, 0 or more.`);
    }
    if (this.simulation.lacksAssets(this.queued)) {
      throw usageError(
        'The restored snapshot uses assets that are not loaded. Call `await sim.loadAssets()` first.',
      );
    }
    for (let tick = 0; tick < ticks; tick++) this.simulation.step(this.queued.splice(0));
    return this;
  }

  /** Steps until the condition holds after a tick, and throws if it has not within `maxTicks`. */
  stepUntil(condition: (world: World<Action>) => unknown, maxTicks = 36_000): this {
    for (let tick = 0; tick < maxTicks; tick++) if (condition(this.step().world)) return this;
    throw usageError(
      `The condition did not hold within ${maxTicks} ticks. Check it, or give a higher limit.`,
    );
  }

  /**
   * Waits for the assets that systems have asked for. They are ready, or failed, from the next tick.
   * Returns the errors of those that failed.
   */
  async loadAssets(): Promise<TandemError[]> {
    const { simulation } = this;
    await simulation.loadNeededAssets();
    await simulation.assetsSettled();
    const settled = simulation.pollAssets();
    for (const { name, error } of settled) this.queue({ type: 'asset', name, failed: !!error });
    return settled.flatMap(({ error }) => error ?? []);
  }

  snapshot(): Snapshot {
    return this.simulation.snapshot();
  }

  /** The controls are then as they were in the snapshot, and input that was waiting is dropped. */
  restore(snapshot: Snapshot): this {
    this.simulation.restore(snapshot);
    this.matchWorld();
    return this;
  }

  /** Sixteen hex digits that stand for the whole state. */
  hash(): string {
    return this.simulation.hash();
  }
}
