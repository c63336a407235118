import { randomInt, randomUUID } from 'node:crypto';
import { type Client, ClientState, Room, matchMaker } from '@colyseus/core';
import type { WebSocketClient } from '@colyseus/ws-transport';
import { createRoomCode } from '../frame/room-code';
import { MatchHost } from '../net/host/host';
import { BURST_SECONDS, MESSAGES_PER_SECOND, RETURN_SECONDS, SILENCE_SECONDS } from '../net/limits';
import {
  type Admission,
  BYTES,
  type JoinRequest,
  type LinkListener,
  OTHER_BUILD,
  Refusal,
} from '../net/transport';
import type { HostedGame } from './hosted-game';
import type { HostOptions } from './options';

export const SERVER_FULL = 'The server has all the matches that it can run. Try again in a minute.';
export const TOO_MANY_ROOMS = 'This address has opened too many matches. Leave one, and try again.';
/** A client that reads nothing never answers a close. */
const CLOSE_MS = 2000;
/** The other rooms wait while one runs a batch of ticks. */
const BATCH_MS = 0.5;

/** What matchmaking searches by. A room is `open` if quick matches may fill it. */
export interface Listing {
  build: string;
  code: string;
  open: boolean;
}

export type Verdict = Admission | { readonly problem: string } | 'taken';

export interface RoomSetup {
  readonly game: HostedGame;
  readonly options: HostOptions & Required<Pick<HostOptions, 'maxRooms' | 'onError'>>;
  /** This process's rooms, including those that are still being set up. */
  readonly rooms: Set<MatchRoom>;
}

/** A Colyseus room around one match. Colyseus brings the clients, and none of its state is used. */
export abstract class MatchRoom extends Room<{ metadata: Listing }> {
  protected abstract readonly setup: RoomSetup;
  host!: MatchHost;
  /** The match decides when it is empty, since it keeps seats for those who are away. */
  override autoDispose = false;
  /** There is no state to patch, so this only drives Colyseus's clock. */
  override patchRate = 1000;
  private isPublic = false;
  private opener: string | undefined;
  private timer: NodeJS.Timeout | undefined;
  /** By Colyseus's session, the token that it was admitted with. */
  private readonly tokens = new Map<string, string>();
  /** By token. */
  private readonly users = new Map<string, unknown>();
  private readonly listeners = new Map<Client, LinkListener>();

  override async onCreate({ build, code, opener }: Partial<Listing & { opener: string }>): Promise<void> {
    const { game, options, rooms } = this.setup;
    if (rooms.size >= options.maxRooms) throw new Error(SERVER_FULL);
    if (build !== game.build) throw new Error(OTHER_BUILD);
    if ([...rooms].filter((room) => room.opener === opener).length >= (options.roomsPerAddress ?? 20))
      throw new Error(TOO_MANY_ROOMS);
    this.opener = opener;
    rooms.add(this);
    this.isPublic = code === undefined;
    this.metadata = { build, code: code ?? createRoomCode(), open: this.isPublic };
    const simulation = await game.start(randomInt(0x1_0000_0000));
    // The match has a lower limit for its own messages. This one is for Colyseus's other kinds.
    this.maxMessagesPerSecond = 2 * BURST_SECONDS * (2 * simulation.world.tickRate + MESSAGES_PER_SECOND);
    this.host = new MatchHost(simulation, {
      now: () => performance.now(),
      batchMs: BATCH_MS,
      createToken: randomUUID,
      onSeatsChanged: () => this.updateListing(),
      onResult: (result, tokenOf) => {
        const players = result.players.map((player) => ({
          ...player,
          user: this.users.get(tokenOf(player.index)!),
        }));
        const hosted = { ...result, players, game: game.name, room: this.metadata.code };
        Promise.resolve(hosted).then(options.onResult).catch(options.onError);
      },
      onEnd: (error) => {
        if (error) options.onError(error);
        void this.disconnect();
      },
    });
    this.onMessageBytes(BYTES, (client, bytes: Uint8Array) => this.listeners.get(client)?.onMessage(bytes));
    // Colyseus would quote an unknown type in its reason for closing, and a long one then throws.
    this.onMessage('*', (client) => client.leave());
    this.wake();
  }

  /** Matchmaking calls this, from any process, once it has reserved a session. */
  admit(sessionId: string, request: JoinRequest, user: unknown): Verdict {
    const { host, tokens, users } = this;
    const wanted = Math.max(request.names.length, 1);
    if (host.hasEnded || (request.room === undefined && host.seating.freeSeats.length < wanted))
      return 'taken';
    try {
      const token = host.admit(request);
      tokens.set(sessionId, token);
      users.set(token, user);
      this.clock.setTimeout(() => tokens.delete(sessionId), RETURN_SECONDS * 1000);
      return { room: this.metadata.code, token, seed: host.simulation.options.seed };
    } catch (error) {
      if (error instanceof Refusal) return { problem: error.message };
      throw error;
    }
  }

  override onJoin(client: Client): void {
    const socket = (client as WebSocketClient).ref;
    const deadline = performance.now() + SILENCE_SECONDS * 1000;
    const link = {
      send: (bytes: Uint8Array) => client.sendBytes(BYTES, bytes),
      close: () => {
        this.listeners.delete(client);
        client.leave();
        setTimeout(() => socket.terminate(), CLOSE_MS).unref();
      },
      get backlog() {
        // Until a client confirms its join, Colyseus keeps its messages in a list of its own.
        const isStuck = client.state === ClientState.JOINING && performance.now() > deadline;
        return isStuck ? Infinity : socket.bufferedAmount;
      },
    };
    this.listeners.set(client, this.host.attach(this.tokens.get(client.sessionId) ?? '', link));
    this.wake();
  }

  override onLeave(client: Client): void {
    this.listeners.get(client)?.onClose();
    this.listeners.delete(client);
  }

  override onDispose(): void {
    clearTimeout(this.timer);
    this.setup.rooms.delete(this);
    this.host?.simulation.world.dispose();
  }

  /** Whatever a client manages to make Colyseus throw ends no more than this room. */
  override onUncaughtException(error: Error): void {
    if (![SERVER_FULL, TOO_MANY_ROOMS, OTHER_BUILD].includes(error.message))
      this.setup.options.onError(error.cause ?? error);
  }

  private wake(): void {
    const run = (): void => {
      const wait = this.host.update();
      if (!this.host.hasEnded) this.timer = setTimeout(run, Math.ceil(wait));
    };
    clearTimeout(this.timer);
    this.timer = setTimeout(run);
  }

  private updateListing(): void {
    const { members, freeSeats } = this.host.seating;
    const tokens = new Set([...members].map(({ token }) => token));
    for (const token of this.users.keys()) if (!tokens.has(token)) this.users.delete(token);
    // Nobody should be matched with one who has closed their page while waiting.
    const isAttended = [...members].some(({ guest, hasCome }) => guest || !hasCome);
    const open = this.isPublic && freeSeats.length > 0 && isAttended;
    if (open !== this.metadata.open)
      this.setMetadata({ ...this.metadata, open }).catch(this.setup.options.onError);
  }
}

export function defineRoom(setup: RoomSetup): void {
  class GameRoom extends MatchRoom {
    protected readonly setup = setup;
  }
  matchMaker.defineRoomType(setup.game.name, GameRoom).filterBy(['build', 'code', 'open']);
}
