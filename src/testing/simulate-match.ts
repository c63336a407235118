import { hashWorld } from '../ecs/hash';
import { checkOptions, describe, usageError } from '../errors';
import type { Viewport } from '../frame/input';
import { Random } from '../math/random';
import { buildOf, expectPlayers } from '../net/checks';
import type { Desync } from '../net/client/audit';
import { MatchClient } from '../net/client/client';
import type { MatchResult } from '../net/host/authority';
import { MatchHost } from '../net/host/host';
import { type Admission, MATCH_GONE, OTHER_BUILD, Refusal, type Transport } from '../net/transport';
import type { Game } from '../simulation/game';
import { guard } from '../simulation/guards';
import { Simulation, localPartOf } from '../simulation/simulation';
import { DEFAULT_VIEWPORT } from '../systems/core/input/state';
import type { World } from '../systems/core/world';
import { Machine } from './machine';
import { createNodeHost } from '../server/node-host';
import type { SimulateOptions } from './simulate';
import { type NetworkConditions, SimulatedLine } from './simulated-network';

/** Messages are delivered this many times in a tick. */
const STEPS_PER_TICK = 4;
const ROOM = 'TEST';

/** The options of `simulateMatch`. Times are in milliseconds, and 0 by default. */
export interface MatchOptions<Params extends object = object>
  extends
    Pick<SimulateOptions<string, Params>, 'seed' | 'params' | 'root' | 'timeout'>,
    Partial<NetworkConditions> {
  /** How many machines join at the start. By default the game's `players.min`. */
  readonly players?: number;
}

/** The options of `match.join`. The network is by default the match's. */
export interface MachineOptions extends Partial<NetworkConditions> {
  readonly name?: string;
  readonly spectate?: boolean;
  readonly viewport?: Partial<Viewport>;
  /** What this machine runs, if that is not the server's game. */
  readonly game?: Game;
}

/** A server and its clients, under a simulated clock. The same options and input always give the same match. */
export class Match<Action extends string = string, View = unknown> {
  /** In the order of their joining. */
  readonly clients: Machine<Action, View>[] = [];
  /** What the rules have given to `reportResult`. */
  readonly results: MatchResult[] = [];
  /** What the server's run has warned of, such as a call of `Math.random()`. */
  readonly warnings: string[] = [];
  /** @internal */
  host!: MatchHost;
  private build = '';
  private time = 0;
  private failure: unknown;
  private readonly random: Random;

  /** @internal */
  constructor(
    private readonly game: Game,
    private readonly options: MatchOptions,
  ) {
    this.random = new Random(`${options.seed} network`);
  }

  /** The server's world, which decides. */
  get world(): World<Action> {
    return this.host.simulation.world;
  }

  /** Sixteen hex digits that stand for the server's whole state. */
  hash(): string {
    return hashWorld(this.world);
  }

  /** @internal */
  async open(): Promise<void> {
    const simulation = await this.load(this.game, {}, true);
    this.build = buildOf(simulation);
    await simulation.start();
    let tokens = 0;
    this.host = new MatchHost(simulation, {
      now: () => this.time,
      // A test may look at the server's world after any step.
      batchMs: 0,
      createToken: () => `token ${++tokens}`,
      onResult: (result) => this.results.push(result),
      onEnd: (error) => (this.failure = error),
    });
  }

  /** Has another machine join. If the server refuses it, its `net` says why. */
  async join(options: MachineOptions = {}): Promise<Machine<Action, View>> {
    checkOptions('join', options, ['name', 'spectate', 'viewport', 'game', 'roundTrip', 'jitter']);
    const machine = await this.startMachine(options);
    this.clients.push(machine);
    return machine;
  }

  /** Reloads a machine's page. The one that takes its place in `clients` returns to its seats. */
  async reload(machine: Machine<Action, View>): Promise<Machine<Action, View>> {
    const { connection } = machine.client;
    connection.end('');
    machine.cut(0);
    const fresh = await this.startMachine(machine.network, connection.admission);
    return (this.clients[this.clients.indexOf(machine)] = fresh);
  }

  /** Lets the time of this many ticks pass. It throws what a system throws, on the server or on a client. */
  async step(ticks = 1): Promise<this> {
    if (!Number.isInteger(ticks) || ticks < 0) {
      throw usageError(`step() got ${describe(ticks)}. Give a whole number of ticks, 0 or more.`);
    }
    const { host, clients } = this;
    for (let i = 0; i < ticks * STEPS_PER_TICK; i++) {
      this.time += 1000 / this.world.tickRate / STEPS_PER_TICK;
      for (const { line } of clients) line.deliver();
      if (!host.hasEnded) host.update();
      if (this.failure) throw this.failure;
      // Real displays are not in step with each other either.
      clients.forEach((machine, index) => (i + index) % STEPS_PER_TICK || machine.runFrame());
      if (i % STEPS_PER_TICK === 0) await this.finishLoading();
    }
    return this;
  }

  /** Steps until the condition holds, and throws if it has not within `maxTicks`. */
  async stepUntil(condition: () => unknown, maxTicks = 36_000): Promise<this> {
    for (let tick = 0; tick < maxTicks; tick++) if ((await this.step(), condition())) return this;
    throw usageError(
      `The condition did not hold within ${maxTicks} ticks. Check it, or give a higher limit.`,
    );
  }

  /** Downloads take no simulated time, so that they do not make a match depend on the disk. */
  private finishLoading(): Promise<unknown> {
    const entries = [this.host, ...this.clients].flatMap(({ simulation }) => [
      ...simulation.library.entries.values(),
    ]);
    return Promise.all(entries.filter(({ settled }) => !settled).map(({ done }) => done));
  }

  private async load(game: Game, viewport: Partial<Viewport>, isServer = false): Promise<Simulation> {
    const { seed = 1, params, root = process.cwd(), timeout = 30 } = this.options;
    const host = createNodeHost(root, timeout);
    const options = { seed, params, host, online: true, viewport: { ...DEFAULT_VIEWPORT, ...viewport } };
    const simulation = new Simulation(game, options, isServer ? undefined : await localPartOf(game));
    expectPlayers(simulation);
    guard(simulation, (warning) => isServer && this.warnings.push(warning) && console.warn(warning));
    await simulation.loadNeededAssets();
    return simulation;
  }

  private async startMachine(options: MachineOptions, earlier?: Admission): Promise<Machine<Action, View>> {
    const {
      roundTrip = this.options.roundTrip ?? 0,
      jitter = this.options.jitter ?? 0,
      name,
      spectate,
    } = options;
    const network = { roundTrip, jitter };
    const now = (): number => this.time;
    const line = new SimulatedLine(network, this.random, now);
    const desyncs: Desync[] = [];
    const simulation = await this.load(options.game ?? this.game, options.viewport ?? {});
    const client = new MatchClient(simulation, this.transportOver(line), {
      ...{ room: ROOM, name, spectate, earlier, now },
      onDesync: (desync) => desyncs.push(desync),
    });
    await client.start();
    return new Machine(client, line, network, desyncs, now);
  }

  private transportOver(line: SimulatedLine): Transport {
    const { host, build } = this;
    const { simulation } = host;
    return {
      async join(request) {
        if (line.isCut) throw new Error('The server cannot be reached.');
        if (request.build !== build) throw new Refusal(OTHER_BUILD);
        if (host.hasEnded) throw new Refusal(MATCH_GONE);
        const token = host.admit(request);
        const { seed } = simulation.options;
        return {
          room: ROOM,
          token,
          seed,
          open: (listener) => line.connect(listener, (link) => host.attach(token, link)),
        };
      },
    };
  }
}

/** Runs a game's server and clients over a simulated network. It resolves once the match has begun, if enough have joined. */
export async function simulateMatch<Action extends string, Params extends object, View>(
  game: Game<Action, Params, View>,
  options: NoInfer<MatchOptions<Params>> = {},
): Promise<Match<Action, View>> {
  checkOptions('simulateMatch', options, [
    'players',
    'roundTrip',
    'jitter',
    'seed',
    'params',
    'root',
    'timeout',
  ]);
  const match = new Match<Action, View>(game, options);
  await match.open();
  const { players = match.host.simulation.game.players!.min } = options;
  for (let i = 0; i < players; i++) await match.join();
  const isIn = ({ net, local }: Machine): boolean =>
    match.host.hasBegun
      ? net.status === 'playing' && net.confirmedTick > 0 && local.net.roundTrip > 0
      : net.status === 'waiting';
  return players ? match.stepUntil(() => match.clients.every(isIn), 3600) : match;
}
