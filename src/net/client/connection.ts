import { messageOf } from '../../errors';
import { RETURN_SECONDS, SILENCE_SECONDS } from '../limits';
import { type ToClient, type ToServer, toClient, toServer } from '../protocol';
import { type Admission, type JoinRequest, type Link, Refusal, type Transport } from '../transport';

const PING_MS = 250;
const RETRY_MS = 500;
/** A snapshot of a large world may take a slow connection this long, and nothing else comes meanwhile. */
const SNAPSHOT_SILENCE_MS = 30_000;
const LOST = `The connection to the server was lost, and did not come back within ${RETURN_SECONDS} seconds.`;

export interface ConnectionEvents {
  /** A new connection is open, over which the server knows nothing of what was sent before. */
  onOpen(): void;
  onMessage(message: ToClient): void;
}

/** A client's connection to its match, which comes back by itself after a cut. Times are in milliseconds. */
export class Connection {
  state: 'connecting' | 'open' | 'reconnecting' | 'ended' = 'connecting';
  admission: Admission | undefined;
  problem = '';
  /** Bytes in all. */
  sent = 0;
  received = 0;
  awaitsSnapshot = false;
  private request!: JoinRequest;
  private link: Link | undefined;
  private heardAt = 0;
  private pingedAt = -Infinity;
  private lostAt = 0;
  private retryAt = Infinity;

  constructor(
    private readonly transport: Transport,
    private readonly now: () => number,
    private readonly events: ConnectionEvents,
  ) {}

  /** Resolves once the server has answered, or cannot. `earlier` is a place to return to, if that is still there. */
  async join(request: JoinRequest, earlier?: Pick<Admission, 'room' | 'token'>): Promise<void> {
    const returning = earlier && this.transport.join({ ...request, ...earlier }).catch(() => undefined);
    try {
      this.request = request;
      this.open((await returning) ?? (await this.transport.join(request)));
    } catch (error) {
      this.end(messageOf(error));
    }
  }

  send(message: ToServer): void {
    if (this.state !== 'open') return;
    const bytes = toServer.encode(message);
    this.sent += bytes.length;
    this.link!.send(bytes);
  }

  /** Call this several times a second, whether or not the game ticks. */
  poll(): void {
    const now = this.now();
    const patience =
      this.awaitsSnapshot && this.state === 'open' ? SNAPSHOT_SILENCE_MS : SILENCE_SECONDS * 1000;
    if (this.link && now - this.heardAt > patience) this.lose();
    if (this.state === 'open' && now - this.pingedAt >= PING_MS) this.send(['ping', (this.pingedAt = now)]);
    if (now >= this.retryAt) void this.retry();
  }

  end(problem: string): void {
    if (this.state === 'ended') return;
    this.link?.close();
    Object.assign(this, { state: 'ended', problem, link: undefined, retryAt: Infinity });
  }

  private open(ticket: Awaited<ReturnType<Transport['join']>>): void {
    if (this.state === 'ended') return;
    const { room, token, seed } = ticket;
    if (!this.admission) this.lostAt = this.now();
    this.admission = { room, token, seed };
    this.heardAt = this.now();
    this.link = ticket.open({ onMessage: (bytes) => this.hear(bytes), onClose: () => this.lose() });
  }

  private hear(bytes: Uint8Array): void {
    this.heardAt = this.now();
    this.received += bytes.length;
    if (this.state !== 'open') {
      Object.assign(this, { state: 'open', pingedAt: -Infinity, awaitsSnapshot: true });
      this.events.onOpen();
      this.poll();
    }
    try {
      const message = toClient.decode(bytes);
      if (message[0] === 'end') this.end(message[1]);
      else this.events.onMessage(message);
    } catch (error) {
      this.end(
        `The server has sent something that this page cannot read (${messageOf(error)}). Reload the page.`,
      );
    }
  }

  private lose(): void {
    if (this.state === 'ended') return;
    const wasOpen = this.state === 'open';
    this.link?.close();
    if (wasOpen) Object.assign(this, { state: 'reconnecting', lostAt: this.now() });
    Object.assign(this, { link: undefined, retryAt: this.now() + (wasOpen ? 0 : RETRY_MS) });
  }

  private async retry(): Promise<void> {
    this.retryAt = Infinity;
    if (this.now() - this.lostAt > RETURN_SECONDS * 1000) return this.end(LOST);
    const { room, token } = this.admission!;
    try {
      this.open(await this.transport.join({ ...this.request, room, token }));
    } catch (error) {
      if (error instanceof Refusal) this.end(error.message);
      else this.lose();
    }
  }
}
