import { inflateSync } from 'fflate';
import { messageOf } from '../../errors';
import { decodeState } from '../../formats/save-file';
import { importState } from '../../simulation/saves/import-state';
import type { ToClient } from '../protocol';
import type { MatchClient } from './client';

/** Further behind than this, a client drops what it has not taken in, and asks for a snapshot. */
const SNAPSHOT_SECONDS = 3;

type Parts = Pick<MatchClient, 'simulation' | 'connection' | 'rollback' | 'codec' | 'assets' | 'audit'>;

/** Keeps what the server has said of the world, until a tick takes it in. */
export class Inbox {
  /** Whether the messages go on from the world's state, and whether that state is the match's. */
  follows = false;
  hasState = false;
  /** Whether it has just taken a snapshot in, after which there is no smooth motion to keep. */
  hasJumped = false;
  private messages: ToClient[] = [];
  private stateTick = 0;
  private stateHeardAt = 0;

  constructor(private readonly parts: Parts) {}

  /** The world's tick, or that of a snapshot which waits and is further on. */
  get reachedTick(): number {
    return Math.max(this.parts.rollback?.tick ?? 0, this.stateTick);
  }

  /** The last tick that the server is known to have closed. */
  get newestTick(): number {
    const waiting = this.messages.findLast((message) => message[0] === 'tick');
    return waiting?.[1] ?? this.parts.rollback.prediction.confirmedTick;
  }

  add(message: ToClient, now: number): void {
    const { connection, simulation } = this.parts;
    if (message[0] === 'state') {
      Object.assign(this, { follows: true, stateTick: message[1], stateHeardAt: now });
      connection.awaitsSnapshot = false;
    } else if (message[0] === 'tick' && this.follows) {
      // Nobody takes the messages of a page that is frozen. Those that waited behind a slow snapshot come all at once.
      const hasHadTime = now - this.stateHeardAt > SNAPSHOT_SECONDS * 1000;
      if (hasHadTime && message[1] - this.reachedTick > SNAPSHOT_SECONDS * simulation.world.tickRate)
        Object.assign(this, { follows: false, messages: [] });
    }
    if (this.follows) this.messages.push(message);
  }

  askForState(failedTick: number): void {
    const { connection } = this.parts;
    if (connection.awaitsSnapshot && !failedTick) return;
    connection.awaitsSnapshot = true;
    connection.send(['repair', failedTick]);
  }

  /** Stops at a message that needs an asset which is still loading. */
  takeIn(): void {
    const { messages } = this;
    const { connection, simulation } = this.parts;
    if (!this.follows && connection.state === 'open') this.askForState(0);
    let taken = 0;
    try {
      while (taken < messages.length && this.take(messages[taken])) taken++;
    } catch (error) {
      if (simulation.failure) throw error;
      taken = messages.length;
      connection.end(`The match cannot go on here. ${messageOf(error)}`);
    }
    messages.splice(0, taken);
  }

  private take(message: ToClient): boolean {
    const { simulation, rollback, assets, codec, audit } = this.parts;
    if (message[0] === 'check') audit.noteTheirs(message[1], message[2]);
    else if (message[0] === 'parts') audit.explain(message[2]);
    else if (message[0] === 'tick') {
      const [, tick, packed] = message;
      if (tick <= rollback.prediction.confirmedTick) throw new Error("The server's ticks are out of order.");
      const events = packed.map(codec.unpack);
      const decided = events.filter((event) => event.type === 'asset');
      const needed = decided.flatMap(({ name, failed }) => (failed ? [] : name));
      if (!assets.areHere(needed, tick)) return false;
      for (const { name } of decided) assets.noteDecided(name);
      rollback.prediction.confirm(tick, events);
    } else if (message[0] === 'state') {
      const [, tick, used, size, deflated] = message;
      const needed = used.map((index) => codec.nameOf('asset', index));
      if (!assets.areHere(needed, tick)) return false;
      // What the server confirmed before this still counts, for effects that wait for it.
      rollback.correct();
      if (this.hasState && rollback.tick < tick && rollback.prediction.confirmedTick >= tick)
        rollback.skipAhead();
      const base = inflateSync(deflated, { out: new Uint8Array(size) });
      audit.restart();
      rollback.restart(importState(simulation, decodeState(base, tick), { lenient: true }), base);
      this.hasState = this.follows;
      this.hasJumped = true;
    }
    return true;
  }
}
