import { messageOf } from '../../errors';
import type { InputEvent } from '../../frame/input';
import type { Simulation } from '../../simulation/simulation';
import type { StateCheck } from '../checks';
import { takeDue } from '../input-queue';
import * as limits from '../limits';
import { EventCodec, type ToClient, type ToServer, toClient } from '../protocol';
import { type JoinRequest, type LinkListener, OTHER_BUILD, Refusal } from '../transport';
import { Authority, type MatchResult } from './authority';
import { Guest, type HostLink } from './guest';
import { LazyAssets } from './lazy-assets';
import { type Member, Seating } from './seating';

/** Ticks without any input are confirmed this many at a time. */
const QUIET_TICKS = 3;
/** A server that is further behind than this gives the time up, so that it does not fall ever further behind. */
const MAX_CATCH_UP_MS = 250;
const IDLE_MS = 100;
const GAME_FAILED = 'The match has ended, because the game failed on the server. Start a new one.';

export interface HostOptions {
  /** Milliseconds. */
  now(): number;
  /** The world's ticks may be put off until running them would take this many milliseconds. */
  readonly batchMs: number;
  /** Text that nobody can guess. */
  createToken(): string;
  onResult(result: MatchResult, tokenOf: (seat: number) => string | undefined): void;
  onSeatsChanged?(): void;
  /** `error` is what the game threw, if that was the cause. */
  onEnd(error?: unknown): void;
}

/** The server's end of one match. It keeps the clock, and decides each tick's input. */
export class MatchHost {
  readonly seating: Seating;
  hasBegun = false;
  hasEnded = false;
  /** Those that closed over a tick's time after they were due. */
  lateTicks = 0;
  readonly authority: Authority;
  private readonly codec: EventCodec;
  private readonly lazyAssets: LazyAssets;
  private guests: Guest[] = [];
  /** When tick 0 closed; until the match begins, when the room was made. */
  private epoch: number;
  private sentTick = 0;
  private sweptAt = -Infinity;

  /** The simulation has been started. */
  constructor(
    readonly simulation: Simulation,
    private readonly options: HostOptions,
  ) {
    this.seating = new Seating(simulation.game.players!.max);
    this.codec = new EventCodec(simulation);
    this.lazyAssets = new LazyAssets(simulation);
    const tokenOf = (seat: number): string | undefined =>
      [...this.seating.members].find(({ seats }) => seats.includes(seat))?.token;
    this.authority = new Authority(simulation, this.codec, {
      ...options,
      onCheck: (check) => this.sendCheck(check),
      onResult: (result) => options.onResult(result, tokenOf),
    });
    this.epoch = options.now();
  }

  /** Keeps seats for a machine, or finds those that were kept. Returns its token. Without seats, it watches. */
  admit({ token, names }: Pick<JoinRequest, 'token' | 'names'>): string {
    const { seating, options } = this;
    if (this.memberWith(token)) return token!;
    const watching = [...seating.members].filter(({ seats }) => seats.every((seat) => seat === null));
    if (watching.length >= limits.MAX_SPECTATORS && !(names.length && seating.freeSeats.length)) {
      throw new Refusal('This match is full, and has all the spectators that it can take. Try again later.');
    }
    const member = {
      token: options.createToken(),
      names,
      seats: [],
      hasCome: false,
      absentSince: options.now(),
    };
    seating.members.add(member);
    this.reseat();
    return member.token;
  }

  /** Takes the connection of a machine that was admitted. */
  attach(token: string, link: HostLink): LinkListener {
    const member = this.memberWith(token);
    const guest = new Guest(link, this.simulation, this.codec, this.options.now());
    if (!member || this.hasEnded) link.close();
    else {
      // The client may notice a lost connection before the server does.
      this.disconnect(member);
      Object.assign(member, { guest, hasCome: true });
      this.reseat();
    }
    return {
      onMessage: (bytes) => member?.guest === guest && this.receive(member, guest, bytes),
      onClose: () => member?.guest === guest && this.disconnect(member),
    };
  }

  /** Does what is due. Returns the milliseconds until more will be. */
  update(): number {
    const { world } = this.simulation;
    const now = this.options.now();
    const length = 1000 / world.tickRate;
    const dueAt = (): number => this.epoch + (this.authority.closedTick + 1) * length;
    try {
      if (now - this.sweptAt >= IDLE_MS) this.sweep(now);
      if (this.hasEnded) return Infinity;
      this.sendStates(now);
      if (!this.hasBegun) return IDLE_MS;
      const lost = Math.max(now - dueAt() - MAX_CATCH_UP_MS, 0);
      this.epoch += lost;
      this.lateTicks += Math.floor(lost / length);
      while (dueAt() <= now && !this.hasEnded) {
        if (now - dueAt() > length) this.lateTicks++;
        this.tick();
      }
    } catch (error) {
      this.end(GAME_FAILED, error);
    }
    return dueAt() - this.options.now();
  }

  /** Tells everybody why, and closes their connections. */
  end(problem: string, error?: unknown): void {
    this.catchUp();
    if (this.hasEnded) return;
    this.hasEnded = true;
    for (const member of [...this.seating.members]) this.dismiss(member, problem);
    this.options.onEnd(error);
  }

  private memberWith(token: string | undefined): Member | undefined {
    return [...this.seating.members].find((member) => member.token === token);
  }

  private receive(member: Member, guest: Guest, bytes: Uint8Array): void {
    const now = this.options.now();
    try {
      this.handle(member, guest, guest.read(bytes, now), now);
    } catch (error) {
      this.dismiss(
        member,
        `The server has closed the connection, because ${messageOf(error)}. Reload the page.`,
      );
    }
  }

  private handle(member: Member, guest: Guest, message: ToServer, now: number): void {
    switch (message[0]) {
      case 'input':
        return guest.enqueue(message[1], message[2], this.hasBegun ? member.seats : [], now);
      case 'ping':
        return this.send(guest, ['pong', message[1]]);
      case 'players':
        this.catchUp();
        member.names = message[1];
        return this.reseat();
      case 'have':
        return void guest.assets.set(this.codec.nameOf('asset', message[1]), message[2]);
      case 'repair': {
        const check = !guest.wantsState && this.authority.checks.find(({ tick }) => tick === message[1]);
        if (check) this.send(guest, ['parts', check.tick, check.parts]);
        guest.wantsState = true;
        return;
      }
      case 'leave':
        return this.dismiss(member, 'You have left the match.');
    }
  }

  /** Its seats are kept for its return. */
  private disconnect(member: Member): void {
    if (!member.guest) return;
    member.guest.link.close();
    Object.assign(member, { guest: undefined, absentSince: this.options.now() });
    this.reseat();
  }

  private dismiss(member: Member, problem: string): void {
    this.catchUp();
    if (member.guest) this.send(member.guest, ['end', problem]);
    member.guest?.link.close();
    member.guest = undefined;
    this.seating.members.delete(member);
    this.reseat();
  }

  private reseat(): void {
    if (this.hasEnded) return;
    const { seating } = this;
    if (this.hasBegun) seating.update();
    else seating.forgetComings();
    if (!this.hasBegun && seating.present >= this.simulation.game.players!.min) {
      this.hasBegun = true;
      this.epoch = this.options.now();
    }
    this.guests = [...seating.members].flatMap(({ guest }) => guest ?? []);
    for (const { guest, seats } of seating.members) {
      const news = `${seats} ${this.hasBegun}`;
      if (!guest || guest.toldSeats === news) continue;
      guest.toldSeats = news;
      // What it sent for a seat that it has given up must not move whoever gets that next.
      guest.queue.splice(0, Infinity, ...guest.queue.filter(({ event }) => seats.includes(event.player)));
      this.send(guest, ['seats', seats, this.hasBegun]);
    }
    this.options.onSeatsChanged?.();
  }

  private sweep(now: number): void {
    this.sweptAt = now;
    for (const member of this.seating.members) {
      const { guest, absentSince } = member;
      if (!guest) {
        if (now - absentSince > limits.RETURN_SECONDS * 1000) this.dismiss(member, '');
      } else if (
        now - guest.heardAt > limits.SILENCE_SECONDS * 1000 ||
        guest.link.backlog > limits.MAX_BACKLOG_BYTES + guest.stateBytes
      ) {
        this.disconnect(member);
      }
    }
    const age = now - this.epoch;
    // A new room's first player is admitted a moment after it is made.
    if (!this.seating.members.size && (this.hasBegun || age > limits.SILENCE_SECONDS * 1000)) this.end('');
    else if (!this.hasBegun && age > limits.WAITING_SECONDS * 1000)
      this.end('Nobody else has come. Start a new match.');
  }

  private tick(): void {
    const { guests } = this;
    const tick = this.authority.closedTick + 1;
    const onOtherFile = (guest: Guest): void =>
      this.dismiss(
        [...this.seating.members].find((member) => member.guest === guest)!,
        OTHER_BUILD,
      );
    const input: InputEvent[] = [
      ...this.lazyAssets.takeArrivals(guests, onOtherFile),
      ...this.seating.takeNews(),
    ];
    for (const { queue } of this.guests) if (queue.length) input.push(...takeDue(queue, tick));

    // The clients get their input first, since the tick may take a while.
    const isNews = input.length > 0 || tick - this.sentTick >= QUIET_TICKS;
    this.authority.add(input, isNews ? this.confirm(tick, input) : undefined);
  }

  /** Tells the clients that every tick up to this one is closed, unless they know. Returns the message. */
  private confirm(tick: number, input: readonly InputEvent[] = []): Uint8Array | undefined {
    if (tick <= this.sentTick) return undefined;
    const bytes = toClient.encode(['tick', (this.sentTick = tick), input.map(this.codec.pack)]);
    for (const { link } of this.guests) link.send(bytes);
    return bytes;
  }

  private sendCheck({ tick, hash }: StateCheck): void {
    this.confirm(tick);
    for (const guest of this.guests) this.send(guest, ['check', tick, hash]);
  }

  private sendStates(now: number): void {
    let bytes: Uint8Array | undefined;
    for (const guest of this.guests) {
      if (!guest.wantsState || now - guest.stateAt < limits.SNAPSHOT_SECONDS * 1000) continue;
      this.confirm(this.authority.closedTick);
      bytes ??= this.authority.describeState();
      Object.assign(guest, { wantsState: false, stateAt: now, stateBytes: bytes.length });
      guest.link.send(bytes);
    }
  }

  /** A result among the ticks that were put off must be reported while its players still have their seats. */
  private catchUp(): void {
    try {
      this.authority.catchUp();
    } catch (error) {
      this.end(GAME_FAILED, error);
    }
  }

  private send(guest: Guest, message: ToClient): void {
    guest.link.send(toClient.encode(message));
  }
}
