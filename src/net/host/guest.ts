import { messageOf } from '../../errors';
import { COMMANDS_PER_SECOND, COMMAND_BURST } from '../../simulation/local/local-player';
import type { Simulation } from '../../simulation/simulation';
import { readCommand } from '../../systems/core/players/commands';
import type { QueuedEvent } from '../input-queue';
import * as limits from '../limits';
import { Allowance } from '../limits';
import { type EventCodec, type ToServer, toServer } from '../protocol';
import type { Link } from '../transport';

export interface HostLink extends Link {
  /** The bytes that have been sent and that the client has not taken yet. */
  readonly backlog: number;
}

/** The commands that one player may send. `now` is in milliseconds. */
export const commandAllowance = (now: number): Allowance =>
  new Allowance(COMMANDS_PER_SECOND, COMMANDS_PER_SECOND * limits.BURST_SECONDS + COMMAND_BURST, now);

/** One client's connection, as the server keeps it. Nothing that comes through it is trusted. */
export class Guest {
  readonly queue: QueuedEvent[] = [];
  /** The lazy assets that it has loaded, with their fingerprints. */
  readonly assets = new Map<string, number>();
  /** Milliseconds. */
  heardAt: number;
  /** Whether it is owed a snapshot, when it last got one, and that one's size. */
  wantsState = true;
  stateAt = -Infinity;
  stateBytes = 0;
  /** What it was last told of its seats. */
  toldSeats = '';
  private readonly messages: Allowance;
  private readonly bytes: Allowance;
  private readonly commands: Allowance;
  /** Each of these is passed on to the whole match. */
  private readonly renamings: Allowance;

  constructor(
    readonly link: HostLink,
    private readonly simulation: Simulation,
    private readonly codec: EventCodec,
    now: number,
  ) {
    const allow = (rate: number): Allowance => new Allowance(rate, rate * limits.BURST_SECONDS, now);
    this.heardAt = now;
    this.messages = allow(2 * simulation.world.tickRate + limits.MESSAGES_PER_SECOND);
    this.bytes = allow(limits.BYTES_PER_SECOND);
    this.commands = commandAllowance(now);
    this.renamings = allow(limits.SEAT_CHANGES_PER_SECOND);
  }

  /** It throws, with the reason, on whatever no honest client sends. */
  read(bytes: Uint8Array, now: number): ToServer {
    if (bytes.length > limits.MAX_MESSAGE_BYTES)
      throw new Error(`a message had over ${limits.MAX_MESSAGE_BYTES} bytes`);
    if (!this.messages.take(1, now) || !this.bytes.take(bytes.length, now))
      throw new Error('it sent too much');
    this.heardAt = now;
    const message = toServer.decode(bytes);
    if (message[0] === 'players' && !this.renamings.take(1, now))
      throw new Error('its players changed too often');
    return message;
  }

  /** Likewise. Input for a seat that is not its own is only dropped, since it may just have lost that seat. */
  enqueue(tick: number, events: readonly unknown[], seats: readonly (number | null)[], now: number): void {
    const { world, game } = this.simulation;
    if (tick > world.tick + limits.MAX_SECONDS_AHEAD * world.tickRate)
      throw new Error('its input was for a far tick');
    for (const event of events.map(this.codec.unpack)) {
      if (event.type !== 'action' && event.type !== 'value' && event.type !== 'command') {
        throw new Error('it sent what only the server may decide');
      }
      if (!seats.includes(event.player)) continue;
      if (event.type === 'command') {
        const share = 1 / seats.filter((seat) => seat !== null).length;
        if (!this.commands.take(share, now)) throw new Error('it sent too many commands');
        try {
          readCommand(
            game.players!.commands.find(({ name }) => name === event.name)!,
            event.json,
            world,
          );
        } catch (cause) {
          throw new Error(`a command was not valid (${messageOf(cause).slice(0, 200)})`, { cause });
        }
      }
      if (this.queue.push({ tick, event }) > limits.MAX_WAITING_EVENTS)
        throw new Error('it sent too much input');
    }
  }
}
