import type { Snapshot } from '../../ecs/snapshot';
import { type TandemError, describe, messageOf, usageError } from '../../errors';
import type { InputEvent } from '../../frame/input';
import { type Revision, revise } from '../../frame/recording';
import { clamp } from '../../math/scalar';
import { partitionPoint } from '../../math/search';
import type { Recorder } from '../recorder';
import { Simulation } from '../simulation';
import { restoreTo, snapshotOf } from '../state';
import { findDivergence } from './divergence';
import { repeatEdits } from './edits';
import { Keyframes } from './keyframes';

/** A keyframe follows this many milliseconds of ticks, which a seek may have to run again... */
const SEEK_MS = 24;
/** ...but no fewer and no more than these multiples of its own time. */
const [LEAST_SPACING, MOST_SPACING] = [32, 60];
/** A browser's clock is too coarse to time a small world's keyframe. */
const MIN_KEYFRAME_SPACING = 30;
/** A step back of at most `REWIND_REACH` ticks is likely one of many, so it leaves close keyframes over that reach. */
const [REWIND_REACH, REWIND_SPACING] = [30, 4];

/** Until something goes back, a keyframe is taken this seldom, within this much memory, and only of a world this small. */
const [SPARSE_SECONDS, SPARSE_BYTES, SPARSE_ENTITIES] = [10, 8e6, 20_000];

/** Moves a simulation to any tick of its recording, by keyframes and running the ticks again. */
export class Timeline {
  readonly keyframes: Keyframes;
  /** Whether keyframes are taken often. Going back in time turns it on. */
  keeping = false;
  /** The first difference that running the recording again has shown. */
  divergence: TandemError | undefined;
  private readonly simulation: Simulation;
  private unfit = false;
  private isSeeking = false;
  /** Whether a few are taken meanwhile, so that the first step back does not run the whole game again. */
  private sparse: boolean;
  /** Milliseconds of ticks since the last keyframe, and the number of those ticks. */
  private spent = 0;
  private ticksSince = 0;
  /** The milliseconds of a keyframe and of a tick, averaged over the last few. */
  private cost = 0;
  private tickCost = 0;
  /** During such a step, the tick from which keyframes are close. */
  private closeFrom = Infinity;

  /** `origin` is the state at the recording's start. Without it, the game's setup makes that again. */
  constructor(
    readonly recorder: Recorder,
    private readonly now: () => number,
    public origin?: Snapshot,
  ) {
    this.simulation = recorder.simulation;
    this.sparse = this.simulation.game.game.history !== false;
    this.keyframes = new Keyframes(this.simulation.game.historyMegabytes * 1e6);
  }

  /** Runs a new tick. Whatever the recording held after the present one is dropped. */
  step(input: readonly InputEvent[]): void {
    const { local } = this.simulation;
    if (local) local.step(input, () => this.stepShared(local.takeSharedInput(input)));
    else this.stepShared(input);
  }

  private stepShared(input: readonly InputEvent[]): void {
    this.keyframes.dropAfter(this.simulation.world.tick);
    const began = this.now();
    this.recorder.step(input);
    this.afterTick(began);
  }

  /** The input of the recording's next tick. */
  nextInput(): InputEvent[] {
    const { ticks, events } = this.recorder.recording;
    const { tick, assets } = this.simulation.world;
    const upTo = (last: number): number => partitionPoint(ticks, (other) => other <= last);
    return events
      .slice(upTo(tick), upTo(tick + 1))
      .filter((event) => event.type !== 'asset' || assets.declared.some(([name]) => name === event.name));
  }

  /** Runs the recording's next tick, whose assets must be loaded. A local part watches, unless this is a seek. */
  repeat(input = this.nextInput()): void {
    const { local } = this.simulation;
    if (local && !this.isSeeking) local.watch(() => this.repeatShared(input));
    else this.repeatShared(input);
  }

  private repeatShared(input: readonly InputEvent[]): void {
    const began = this.now();
    this.simulation.step(input);
    repeatEdits(this.simulation.world, this.recorder.recording.edits);
    this.verify();
    this.afterTick(began);
  }

  /** Runs the recording's ticks up to this one, with their sounds and messages. */
  async playTo(tick: number, stop?: () => unknown): Promise<void> {
    const { simulation } = this;
    const last = Math.min(tick, this.recorder.recording.end);
    if (simulation.lacksAssets()) await simulation.loadNeededAssets();
    while (simulation.world.tick < last && !stop?.()) {
      const input = this.nextInput();
      if (input.some(({ type }) => type === 'asset')) await simulation.loadNeededAssets(undefined, input);
      this.repeat(input);
    }
  }

  /** Gives the recording other edits, and forgets the states that they outdate. It leaves the world as it is. */
  revise(revision: Revision): void {
    revise(this.recorder.recording, revision);
    this.keyframes.dropAfter(revision.from - 1);
    if ((this.divergence?.tick ?? -1) >= revision.from) this.divergence = undefined;
  }

  /** Goes to a tick in silence. With `isStale`, the present state is no longer one of the recording's. */
  async seek(tick: number, isStale = false): Promise<void> {
    const { simulation } = this;
    const { world } = simulation;
    const { start, end } = this.recorder.recording;
    if (!Number.isInteger(tick) || tick < start || tick > end) {
      throw usageError(`seek() got ${describe(tick)}. Give a tick from ${start} to ${end}.`);
    }
    this.keeping = true;
    const keyframe = this.keyframes.before(tick);
    const isStepBack = tick < world.tick && world.tick - tick <= REWIND_REACH;
    if (
      isStale ||
      simulation.failure ||
      tick < world.tick ||
      (keyframe && keyframe.clock.tick > world.tick)
    ) {
      restoreTo(simulation, keyframe ?? (this.origin ??= await this.setUpAgain()));
      if (!keyframe) repeatEdits(world, this.recorder.recording.edits);
      this.spent = this.ticksSince = 0;
    }
    const { sounds, messages } = world.outbox;
    const lengths = [sounds.length, messages.length];
    try {
      if (isStepBack) this.closeFrom = tick - REWIND_REACH;
      this.isSeeking = true;
      await this.playTo(tick);
    } finally {
      this.isSeeking = false;
      this.closeFrom = Infinity;
      [sounds.length, messages.length] = lengths;
      // The picture must not glide here from where it was.
      world.storage.restores++;
    }
  }

  /** Compares the present state with the recording, if that has hashes of this tick. */
  verify(): void {
    const { simulation } = this;
    const { recording } = this.recorder;
    const index = partitionPoint(recording.checks, ({ tick }) => tick < simulation.world.tick);
    if (this.divergence || recording.checks[index]?.tick !== simulation.world.tick) return;
    this.divergence = findDivergence(simulation, recording, index);
  }

  private async setUpAgain(): Promise<Snapshot> {
    const { game, options, library } = this.simulation;
    const fresh = new Simulation(game.game, { ...options, host: library });
    await fresh.start();
    const origin = snapshotOf(fresh);
    fresh.world.dispose();
    return origin;
  }

  private keepSparsely(): void {
    const { tick, tickRate, entityCount } = this.simulation.world;
    if (!this.sparse || tick % (SPARSE_SECONDS * tickRate) || entityCount > SPARSE_ENTITIES) return;
    try {
      this.sparse = this.keyframes.add(snapshotOf(this.simulation), SPARSE_BYTES);
    } catch {
      // State that is not plain data is no reason to stop a game that has not asked for its past.
      this.sparse = false;
    }
  }

  private afterTick(began: number): void {
    const { simulation, keyframes } = this;
    this.keeping ||= this.sparse && simulation.world.expectsRewind;
    if (!this.keeping) return this.keepSparsely();
    if (this.unfit) return;
    const ticked = this.now();
    // An interrupted tick did no more work than the others. The 1 ms allows for a coarse clock.
    const time = Math.min(ticked - began, this.tickCost * 2 + 1);
    this.tickCost += (time - this.tickCost) / 8;
    this.spent += time;
    const { tick } = simulation.world;
    const isClose = tick >= this.closeFrom;
    if (++this.ticksSince < (isClose ? REWIND_SPACING : MIN_KEYFRAME_SPACING)) return;
    if (!isClose && this.spent < clamp(SEEK_MS, this.cost * LEAST_SPACING, this.cost * MOST_SPACING)) return;
    const covered = (keyframes.before(tick)?.clock.tick ?? -Infinity) > tick - this.ticksSince;
    this.spent = this.ticksSince = 0;
    if (covered) return;
    try {
      if (!keyframes.add(snapshotOf(simulation, keyframes.makeRoom(tick)))) {
        throw usageError(
          'One is larger than the whole budget. Raise `history: { megabytes }` in defineGame().',
        );
      }
    } catch (error) {
      this.unfit = true;
      console.warn(`Tandem keeps no more keyframes, so going back in time will be slow. ${messageOf(error)}`);
    }
    // One that was interrupted must not leave a long gap, in which seeking would be slow.
    this.cost += (Math.min(this.now() - ticked, this.cost * 2 + 0.5) - this.cost) / 4;
  }
}
