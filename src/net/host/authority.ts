import { deflateSync } from 'fflate';
import { encodeState } from '../../formats/save-file';
import type { InputEvent } from '../../frame/input';
import { exportState } from '../../simulation/saves/export-state';
import type { Simulation } from '../../simulation/simulation';
import { snapshotOf } from '../../simulation/state';
import { Result } from '../../systems/core/players/results';
import { type StateCheck, checkState, isCheckedTick } from '../checks';
import { type EventCodec, toClient } from '../protocol';
import { MatchLog } from './match-log';

/** Input that waits longer outlives the young heap, and the full collections that follow make ticks late. */
const MAX_BATCH_TICKS = 4;
const CHECKS_KEPT = 8;

/** What the rules gave to `reportResult`. */
export interface MatchResult {
  readonly result: unknown;
  readonly tick: number;
  readonly players: readonly { readonly index: number; readonly name: string }[];
  /** Makes a replay file of the match up to that tick. */
  replay(): Promise<Uint8Array<ArrayBuffer>>;
}

interface AuthorityOptions {
  /** Milliseconds. */
  now(): number;
  /** Ticks are put off until running them would take this long. */
  readonly batchMs: number;
  onCheck(check: StateCheck): void;
  onResult(result: MatchResult): void;
}

/**
 * The server's run of the shared world, and its record. No client waits for it, so a small world runs its ticks in
 * batches. Among many matches, a lone tick spends most of its time fetching its world into the processor's cache.
 */
export class Authority {
  /** The last few, oldest first. */
  readonly checks: StateCheck[] = [];
  private log: MatchLog;
  /** The ticks that are closed and have yet to be run, with the message that told of each. */
  private readonly waiting: { input: readonly InputEvent[]; message: Uint8Array | undefined }[] = [];
  /** Milliseconds for a tick of the last batch. */
  private tickCost = Infinity;

  constructor(
    private readonly simulation: Simulation,
    private readonly codec: EventCodec,
    private readonly options: AuthorityOptions,
  ) {
    this.log = new MatchLog(simulation, codec);
  }

  /** The last tick whose input is decided. */
  get closedTick(): number {
    return this.simulation.world.tick + this.waiting.length;
  }

  /** Takes the next tick. A tick with input has a `message`. */
  add(input: readonly InputEvent[], message: Uint8Array | undefined): void {
    const count = this.waiting.push({ input, message });
    const isDue =
      count >= MAX_BATCH_TICKS ||
      count * this.tickCost >= this.options.batchMs ||
      // Until the world has heard of an asset, it would be announced again.
      input.some(({ type }) => type === 'asset');
    if (isDue) this.catchUp();
  }

  /** Runs the ticks that were put off. It throws what the game throws. */
  catchUp(): void {
    if (!this.waiting.length) return;
    const began = this.options.now();
    const batch = this.waiting.splice(0);
    for (const { input, message } of batch) {
      if (input.length) this.log.addTick(message!);
      this.run(input);
    }
    this.tickCost = (this.options.now() - began) / batch.length;
  }

  /** The message that gives a client the state after the last closed tick. */
  describeState(): Uint8Array {
    const { simulation } = this;
    this.catchUp();
    const state = this.encodeState();
    const assets = simulation
      .assetsThatAre('ready')
      .flatMap(([name, { lazy }]) => (lazy ? this.codec.indexOf('asset', name) : []));
    const packed = deflateSync(state, { level: 1 });
    return toClient.encode(['state', simulation.world.tick, assets, state.length, packed]);
  }

  private run(input: readonly InputEvent[]): void {
    const { simulation } = this;
    const { world } = simulation;
    simulation.step(input);
    if (isCheckedTick(world)) this.check();
    const { sounds, messages, teleported } = world.outbox;
    for (const { name, payload } of messages) if (name === Result.name) this.report(payload);
    sounds.length = messages.length = 0;
    if (teleported.size) teleported.clear();
    if (this.log.isFull) this.log = new MatchLog(simulation, this.codec, this.encodeState());
  }

  private check(): void {
    const check = checkState(this.simulation.world, this.log.parts);
    if (this.checks.push(check) > CHECKS_KEPT) this.checks.shift();
    this.log.addCheck(check);
    this.options.onCheck(check);
  }

  private report(result: unknown): void {
    const { world } = this.simulation;
    const players = world.players.map(({ index, name }) => ({ index, name }));
    this.options.onResult({ result, tick: world.tick, players, replay: this.log.cut() });
  }

  private encodeState(): Uint8Array {
    return encodeState(exportState(this.simulation, snapshotOf(this.simulation)));
  }
}
