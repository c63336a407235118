import { performance } from 'node:perf_hooks';
import { hashWorld } from '../ecs/hash';
import type { Snapshot } from '../ecs/snapshot';
import { type TandemError, describe, usageError } from '../errors';
import type { FileBytes } from '../formats/container';
import { encodeReplay } from '../formats/replay-file';
import { encodeState } from '../formats/save-file';
import type { Message } from '../frame/frame';
import type { InputEvent } from '../frame/input';
import { Loaded } from '../frame/loaded';
import type { SaveRequest } from '../frame/save-request';
import { listChanges } from '../simulation/history/divergence';
import { Timeline } from '../simulation/history/timeline';
import { Recorder } from '../simulation/recorder';
import { exportState } from '../simulation/saves/export-state';
import { readSave, writeSave } from '../simulation/saves/load-save';
import { restoreTo, snapshotOf } from '../simulation/state';
import type { World } from '../systems/core/world';
import { Viewer } from './viewer';

export const now = (): number => performance.now();

/** A game under test. Input waits for the next `step`. */
export class Sim<Action extends string = string, View = unknown> extends Viewer<Action, View> {
  private restored = false;
  /** How many of the messages so far a replay has sent. */
  private replayed = 0;

  /** @internal */
  constructor(
    /** @internal */
    public timeline: Timeline,
    /** What the run has warned of: calls that a replay could not repeat, NaN, and other likely mistakes. */
    readonly warnings: readonly string[],
    /** Whether ticks take their input from a replay. */
    private following: boolean,
  ) {
    super(timeline.recorder.simulation);
  }

  /** The first and the last tick that `seek` can reach. */
  get range(): { readonly start: number; readonly end: number } {
    const { start, end } = this.timeline.recorder.recording;
    return { start, end };
  }

  /** Where playing or seeking first gave another state than the one that was recorded. */
  get divergence(): TandemError | undefined {
    return this.timeline.divergence;
  }

  /** How this game differs from the one that recorded the replay, in words. */
  get changes(): string[] {
    return listChanges(this.simulation, this.timeline.recorder.recording);
  }

  /** @internal The live messages after the first `count`, or none during a replay; and the count for next time. */
  liveMessagesAfter(count: number): [Message[] | undefined, number] {
    const { messages } = this.shown.outbox;
    if (!this.following) return [messages.slice(Math.max(count, this.replayed)), messages.length];
    return [this.world.tick < this.range.end ? undefined : [], messages.length];
  }

  /** In a replay, ticks take its input until it ends or the test gives some of its own. */
  step(ticks = 1): this {
    if (!Number.isInteger(ticks) || ticks < 0) {
      throw usageError(`step() got ${describe(ticks)}. Give a whole number of ticks, 0 or more.`);
    }
    const { timeline, queued } = this;
    this.expectAssets(queued);
    for (let tick = 0; tick < ticks; tick++) {
      if (this.following) this.replayed = this.shown.outbox.messages.length;
      this.following &&= !queued.length && this.world.tick < timeline.recorder.recording.end;
      if (this.following) {
        timeline.repeat(this.expectAssets(timeline.nextInput()));
        this.matchWorld();
      } else timeline.step(this.takeInput());
    }
    return this;
  }

  /** Runs the rest of the recording. It throws where that diverges, unless `verify` is false. */
  async play({ verify = true }: { readonly verify?: boolean } = {}): Promise<this> {
    await this.timeline.playTo(Infinity, () => verify && this.divergence);
    this.matchWorld();
    if (verify && this.divergence) throw this.divergence;
    return this;
  }

  /**
   * Goes to any tick of the run or the replay, without sounds or messages. In the test's own run, the next
   * `step` then branches off, with the controls that the test is holding.
   */
  async seek(tick: number): Promise<this> {
    this.rememberControls();
    await this.timeline.seek(tick);
    if (this.following) this.matchWorld();
    return this;
  }

  /** The run so far as a replay file. It holds input, so not what a test writes into `world` itself. */
  saveReplay(): Promise<Uint8Array<ArrayBuffer>> {
    const { recorder, origin } = this.timeline;
    recorder.check();
    const base = this.restored ? encodeState(exportState(this.simulation, origin!)) : recorder.recording.base;
    return encodeReplay({ ...recorder.recording, base });
  }

  /** The state as a save file. */
  async save(options?: SaveRequest): Promise<Uint8Array<ArrayBuffer>> {
    return writeSave(this.simulation, options);
  }

  /** Goes on from a save file, as `restore` does from a snapshot. A refused file changes nothing. */
  async load(file: FileBytes): Promise<this> {
    return this.restore(await readSave(this.simulation, file)).send(Loaded, { hotReload: false });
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
    // A replay knows at which tick each one arrived.
    if (this.following && this.world.tick < this.range.end) return [];
    const settled = simulation.pollAssets();
    for (const { name, error } of settled) this.queue({ type: 'asset', name, failed: !!error });
    return settled.flatMap(({ error }) => error ?? []);
  }

  /** The state after the latest tick, for `restore`. */
  snapshot(): Snapshot {
    return snapshotOf(this.simulation);
  }

  /** The controls are then as they were in the snapshot, and input that was waiting is dropped. */
  restore(snapshot: Snapshot): this {
    restoreTo(this.simulation, snapshot);
    this.simulation.goOffline();
    this.matchWorld();
    const { keeping } = this.timeline;
    this.timeline = Object.assign(new Timeline(new Recorder(this.simulation, 'snapshot'), now, snapshot), {
      keeping,
    });
    this.restored = true;
    this.following = false;
    return this;
  }

  /** Sixteen hex digits that stand for the whole state. */
  hash(): string {
    return hashWorld(this.world);
  }

  private expectAssets(input: InputEvent[]): InputEvent[] {
    if (!this.simulation.lacksAssets(input)) return input;
    throw usageError(
      'The snapshot or replay uses assets that are not loaded. Call `await sim.loadAssets()` first.',
    );
  }
}
