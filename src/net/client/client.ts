import type { InputEvent } from '../../frame/input';
import type { NetState, NetStatus, OnlineOptions } from '../../frame/net';
import { Random } from '../../math/random';
import { clamp } from '../../math/scalar';
import type { Outcome } from '../../simulation/local/effects';
import type { Simulation } from '../../simulation/simulation';
import { buildOf, expectPlayers } from '../checks';
import { MAX_LEAD_SECONDS, MAX_MESSAGE_BYTES } from '../limits';
import { EventCodec, type ToClient } from '../protocol';
import type { Admission, Transport } from '../transport';
import { MAX_COMMAND_LENGTH } from '../../systems/core/players/commands';
import { Audit, type Desync } from './audit';
import { Connection } from './connection';
import { Inbox } from './inbox';
import { LazyAssets } from './lazy-assets';
import { Rollback } from './rollback';
import { Seats } from './seats';
import { ServerClock } from './server-clock';

/** Within this many ticks of its target, a client changes only its pace, by at most this share. */
const [GENTLE_TICKS, MAX_PACE_CHANGE] = [4, 0.05];
/** Further behind than this, it skips what it missed. */
const SKIP_SECONDS = 0.5;
/** A longer recording begins again at a snapshot, to bound its memory. */
const MAX_RECORDED_EVENTS = 500_000;
/** A character takes up to three bytes. */
const EVENTS_PER_MESSAGE = Math.floor(MAX_MESSAGE_BYTES / (3 * MAX_COMMAND_LENGTH + 16));

export interface ClientOptions extends Pick<OnlineOptions, 'room' | 'name' | 'spectate'> {
  /** A place in a match from before the page was reloaded. */
  readonly earlier?: Pick<Admission, 'room' | 'token'>;
  /** Milliseconds. */
  now(): number;
  onDesync(desync: Desync): void;
}

/** One machine's end of a match. It knows no socket, and has no timer: its owner calls `poll` and `advance`. */
export class MatchClient {
  readonly connection: Connection;
  /** How fast the owner should ask for ticks, as a share of the tick rate. */
  pace = 1;
  rollback!: Rollback;
  readonly codec: EventCodec;
  readonly assets: LazyAssets;
  readonly audit: Audit;
  private readonly clock: ServerClock;
  private readonly seats: Seats;
  private readonly inbox = new Inbox(this);
  private hasBegun = false;
  private inputTick = 0;
  /** The ticks by which it is behind its target, smoothed. */
  private lag = 0;
  private readonly traffic = { since: 0, sentBefore: 0, receivedBefore: 0, sent: 0, received: 0 };

  constructor(
    readonly simulation: Simulation,
    transport: Transport,
    private readonly options: ClientOptions,
  ) {
    expectPlayers(simulation);
    this.codec = new EventCodec(simulation);
    this.clock = new ServerClock(simulation.world.tickRate);
    this.connection = new Connection(transport, options.now, {
      onOpen: () => this.beginAgain(),
      onMessage: (message) => this.hear(message),
    });
    this.seats = new Seats(simulation.local!.world, this.connection, !!options.spectate);
    this.assets = new LazyAssets(simulation, this.codec, this.connection);
    this.audit = new Audit(
      () => this.rollback.recording,
      (tick) => this.inbox.askForState(tick),
      options.onDesync,
    );
  }

  /** Joins and then sets the game up, so that it has the match's seed. The assets must be loaded. */
  async start(): Promise<void> {
    const { simulation, connection } = this;
    const { room, name, spectate, earlier } = this.options;
    const players = spectate ? [] : (simulation.game.game.local?.players ?? [{}]);
    const names = players.map((player, i) => (i ? player.name : (name ?? player.name)) ?? '');
    await connection.join({ build: buildOf(simulation), room, names }, earlier);
    const { seed } = connection.admission ?? simulation.options;
    Object.assign(simulation.options, { seed });
    simulation.world.random.state.set(new Random(seed).state);
    const { world } = simulation.local!;
    world.net = this.state;
    await simulation.start();
    if (name && world.localPlayers[0]) world.localPlayers[0].name = name;
    this.rollback = new Rollback(simulation);
    this.rollback.onCheck = (check) => this.audit.noteOurs(check);
  }

  get status(): NetStatus {
    const { state } = this.connection;
    if (state !== 'open') return state;
    if (!this.inbox.hasState) return this.rollback?.recording.base ? 'reconnecting' : 'connecting';
    return this.hasBegun ? 'playing' : 'waiting';
  }

  get state(): NetState {
    const { connection, clock, audit, rollback, traffic } = this;
    return {
      status: this.status,
      room: connection.admission?.room ?? '',
      problem: connection.problem,
      roundTrip: clock.roundTrip,
      inputDelay: clock.inputDelay,
      confirmedTick: rollback?.settledTick ?? 0,
      rollbacks: rollback?.count ?? 0,
      desyncs: audit.desyncs,
      checked: audit.checked,
      sent: traffic.sent,
      received: traffic.received,
    };
  }

  poll(): void {
    const { connection, traffic } = this;
    connection.poll();
    const now = this.options.now();
    if (now - traffic.since < 1000) return;
    const rate = (bytes: number): number => Math.round((bytes * 1000) / (now - traffic.since));
    traffic.sent = rate(connection.sent - traffic.sentBefore);
    traffic.received = rate(connection.received - traffic.receivedBefore);
    Object.assign(traffic, { since: now, sentBefore: connection.sent, receivedBefore: connection.received });
  }

  /** Runs at least this many ticks of the local part, and as many of the shared part as the server's clock asks for. */
  advance(ticks: number, input: readonly InputEvent[]): void {
    const { rollback, simulation, clock, inbox } = this;
    if (!ticks) return;
    const isTimed = this.status === 'playing' && clock.isKnown;
    const behind = isTimed ? clock.target(this.options.now()) - inbox.reachedTick : 0;
    const isFar = Math.abs(behind) >= GENTLE_TICKS || inbox.hasJumped;
    inbox.hasJumped &&= !isTimed;
    this.lag = isFar ? 0 : this.lag + (behind - this.lag) / 16;
    this.pace = 1 + clamp(this.lag / 2, -1, 1) * MAX_PACE_CHANGE;

    const extra = isFar && behind > 0 ? Math.min(Math.floor(behind), this.roomAhead()) : 0;
    const held = !isTimed ? Infinity : isFar && behind < 0 ? Math.floor(-behind) : 0;
    // The input goes with the first tick that is in time for the server.
    for (let i = -extra; i < ticks; i++)
      simulation.local!.step(i ? [] : input, () => this.runRules(i >= held || i < 0));
    this.assets.update(rollback.oldestTick);
  }

  /** Gives the seats up at once, where a lost connection would keep them. */
  leave(): void {
    this.connection.send(['leave']);
    this.connection.end('You have left the match.');
  }

  /** The ticks that may be added now. What it has missed beyond those, it skips. */
  private roomAhead(): number {
    const { tickRate } = this.simulation.world;
    const missed = this.inbox.newestTick - this.rollback.tick;
    return missed > SKIP_SECONDS * tickRate
      ? 0
      : Math.max(Math.floor(missed + MAX_LEAD_SECONDS * tickRate), 0);
  }

  private runRules(mayAdvance: boolean): Outcome {
    const { rollback, simulation, inbox } = this;
    const { tickRate } = simulation.world;
    const { prediction } = rollback;
    inbox.takeIn();
    rollback.correct();
    if (prediction.confirmedTick - rollback.tick > SKIP_SECONDS * tickRate) rollback.skipAhead();
    this.sendInput();
    // Once it has ended, what the server had confirmed is still played out.
    const lead =
      this.status === 'ended' ? 0 : mayAdvance && inbox.hasState ? MAX_LEAD_SECONDS * tickRate : -Infinity;
    if (rollback.tick - prediction.confirmedTick < lead) rollback.advance();
    if (rollback.recording.events.length > MAX_RECORDED_EVENTS) inbox.askForState(0);
    simulation.local!.world.net = this.state;
    return rollback.takeOutcome();
  }

  private sendInput(): void {
    const { rollback, codec } = this;
    const events = this.seats.takeEvents(this.options.now(), this.status === 'playing');
    if (!events.length) return;
    const next = Math.max(rollback.tick + this.clock.inputDelay, rollback.prediction.confirmedTick) + 1;
    const tick = (this.inputTick = Math.max(this.inputTick, next));
    rollback.prediction.add(tick, events);
    const size = events.some(({ type }) => type === 'command') ? EVENTS_PER_MESSAGE : 128;
    for (let i = 0; i < events.length; i += size) {
      this.connection.send(['input', tick, events.slice(i, i + size).map(codec.pack)]);
    }
  }

  private beginAgain(): void {
    this.seats.reset();
    this.assets.reset();
    this.rollback?.prediction.keepPending(() => false);
    this.inbox.follows = this.inbox.hasState = false;
    this.inputTick = 0;
  }

  private hear(message: ToClient): void {
    const now = this.options.now();
    if (message[0] === 'pong') return this.clock.noteRoundTrip(now - message[1]);
    if (message[0] === 'seats') {
      [, this.seats.granted, this.hasBegun] = message;
      return this.rollback?.prediction.keepPending(({ event }) => message[1].includes(event.player));
    }
    if (message[0] === 'tick') this.clock.noteTick(message[1], now);
    this.inbox.add(message, now);
  }
}
