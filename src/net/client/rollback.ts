import type { Entity } from '../../ecs/entity';
import { isEqualData } from '../../ecs/plain-data';
import type { Snapshot } from '../../ecs/snapshot';
import type { InputEvent } from '../../frame/input';
import { type Recording, record } from '../../frame/recording';
import { type Outcome, takeOutcome } from '../../simulation/local/effects';
import type { LocalPart } from '../../simulation/local/local-part';
import { Recorder } from '../../simulation/recorder';
import type { Simulation } from '../../simulation/simulation';
import { restoreTo, snapshotOf } from '../../simulation/state';
import { type StateCheck, checkState, isCheckedTick } from '../checks';
import { EffectLedger } from './effect-ledger';
import { Prediction } from './prediction';

/** A snapshot costs about a tick, and a rollback runs half this many again for nothing. */
const SNAPSHOT_SPACING = 4;

/** A tick that has been run, and may have to be run again. */
interface Run {
  readonly input: readonly InputEvent[];
  /** How many entities had been spawned by its end. */
  readonly spawned: number;
  readonly teleported: readonly Entity[];
  readonly check?: StateCheck;
}

/** Runs the shared world ahead of the server on predicted input, and goes back when a prediction was wrong. */
export class Rollback {
  readonly prediction = new Prediction();
  readonly ledger: EffectLedger;
  /** The ticks up to this one have been run with the server's input. */
  settledTick = 0;
  /** Those ticks, since the last snapshot from the server. */
  recording: Recording;
  count = 0;
  /** Hears each settled tick's check. */
  onCheck: (check: StateCheck) => unknown = () => {};
  private readonly local: LocalPart;
  private readonly runs = new Map<number, Run>();
  /** Ascending. The first is of a settled tick. */
  private snapshots: Snapshot[] = [];
  private spare: Snapshot | undefined;
  private teleported: Entity[] = [];
  private hasJustRolledBack = false;

  constructor(private readonly simulation: Simulation) {
    this.local = simulation.local!;
    this.ledger = new EffectLedger(simulation.world.tickRate);
    this.recording = new Recorder(simulation).recording;
  }

  get tick(): number {
    return this.simulation.world.tick;
  }

  /** The tick of the oldest state that it may go back to. */
  get oldestTick(): number {
    return this.snapshots[0]?.clock.tick ?? 0;
  }

  /** Runs one more tick. */
  advance(): void {
    this.run();
    // One rollback is often followed by another, which would throw this snapshot away.
    const isDue = this.tick - this.snapshots.at(-1)!.clock.tick >= SNAPSHOT_SPACING;
    if (isDue && !this.hasJustRolledBack) this.keepSnapshot();
    this.hasJustRolledBack = false;
    this.settle();
  }

  /** Goes back and runs again, from the first tick whose input has turned out to be another. */
  correct(): void {
    const { prediction, runs, tick } = this;
    let wrong = this.settledTick + 1;
    while (wrong <= tick && isEqualData(runs.get(wrong)!.input, prediction.inputOf(wrong))) wrong++;
    if (wrong <= tick) {
      this.count++;
      this.snapshots = this.snapshots.filter(({ clock }) => clock.tick < wrong);
      this.runAgain(wrong);
    }
    this.settle();
  }

  /** Goes on from the server's state, whose encoding is `base`. If this machine was ahead of it, the picture glides there. */
  restart(snapshot: Snapshot, base: Uint8Array): void {
    const { simulation, local, runs, tick } = this;
    const start = snapshot.clock.tick;
    const wasAhead = this.snapshots.length > 0 && runs.has(start + 1);
    this.prediction.restart(start);
    this.snapshots = [snapshot];
    // The ticks before it are confirmed, but what they held is not known if the connection was lost meanwhile.
    for (const old of runs.keys()) {
      if (wasAhead && old > start) continue;
      runs.delete(old);
      this.ledger.forget(old);
    }
    this.settledTick = start;
    this.recording = { ...this.recording, base, start, end: start, events: [], ticks: [], checks: [] };
    if (wasAhead) return this.runAgain(start + 1, tick);
    restoreTo(simulation, snapshot);
    local.knownRestores = simulation.world.restores;
    local.cut();
  }

  /** Runs the confirmed ticks that this machine has missed, without showing them. */
  skipAhead(): void {
    while (this.tick < this.prediction.confirmedTick) this.advance();
    this.ledger.forgetFresh();
    this.local.cut();
  }

  /** What the local part has yet to be shown. */
  takeOutcome(): Outcome {
    return { effects: this.ledger.take(this.tick), teleported: this.teleported.splice(0) };
  }

  /** From the last snapshot. The ticks before `firstChanged` come out as they did. */
  private runAgain(firstChanged: number, last = this.tick): void {
    const { simulation, local, runs } = this;
    const { world } = simulation;
    const confirmed = Math.min(this.prediction.confirmedTick, last);
    restoreTo(simulation, this.snapshots.at(-1)!);
    local.knownRestores = world.restores;
    while (world.tick < last) {
      const before = runs.get(world.tick + 1)!;
      const { spawned } = world.entities;
      if (world.tick + 1 < firstChanged) {
        simulation.step(this.prediction.inputOf(world.tick + 1));
        takeOutcome(world);
      } else {
        this.run();
        this.teleported.push(...before.teleported);
        // With one more or one fewer, the entities that follow have other ids than they had.
        if (world.entities.spawned !== before.spawned) local.mirror.doubt(spawned);
      }
      if (world.tick === confirmed) this.keepSnapshot();
    }
    local.glide.correct();
    this.hasJustRolledBack = true;
  }

  private run(): void {
    const { simulation } = this;
    const { world } = simulation;
    const input = this.prediction.inputOf(world.tick + 1);
    simulation.step(input);
    const { effects, teleported } = takeOutcome(world);
    const check = isCheckedTick(world) ? checkState(world, this.recording.parts) : undefined;
    this.runs.set(world.tick, { input, spawned: world.entities.spawned, teleported, check });
    this.ledger.note(world.tick, effects);
    for (const entity of teleported) this.teleported.push(entity);
  }

  private keepSnapshot(): void {
    this.snapshots.push(snapshotOf(this.simulation, this.spare));
    this.spare = undefined;
  }

  /** Every tick that has been run has the input that is known now. */
  private settle(): void {
    const { runs, recording, snapshots, prediction } = this;
    while (this.settledTick < Math.min(prediction.confirmedTick, this.tick)) {
      const { input, check } = runs.get(++this.settledTick)!;
      runs.delete(this.settledTick);
      record(recording, this.settledTick - 1, 1, input);
      this.ledger.confirm(this.settledTick);
      if (!check) continue;
      recording.checks.push({ tick: check.tick, hashes: check.hashes });
      this.onCheck(check);
    }
    while (snapshots[1]?.clock.tick <= this.settledTick) {
      this.spare = snapshots.shift();
      prediction.forgetUpTo(this.oldestTick);
    }
  }
}
