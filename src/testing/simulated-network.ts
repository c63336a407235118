import type { Random } from '../math/random';
import type { HostLink } from '../net/host/guest';
import type { LinkListener } from '../net/transport';

/** How one machine is connected, in milliseconds. It may be changed in mid-match. */
export interface NetworkConditions {
  roundTrip: number;
  /** The most by which a message, either way, is late beyond half the round trip. */
  jitter: number;
}

/** Messages that go one way, in order, as over a WebSocket. Null stands for the connection's end. */
interface Pipe {
  readonly underWay: { readonly at: number; readonly bytes: Uint8Array | null }[];
  listener?: LinkListener;
}

/** The way from one machine to the server and back, with the faults of a real one. */
export class SimulatedLine {
  private pipes: Pipe[] = [];
  private stalledUntil = 0;
  private cutUntil = 0;

  constructor(
    private readonly conditions: NetworkConditions,
    private readonly random: Random,
    private readonly now: () => number,
  ) {}

  get isCut(): boolean {
    return this.now() < this.cutUntil;
  }

  /** `accept` is the server's, and gets its end of the connection. Returns the client's end. */
  connect(client: LinkListener, accept: (link: HostLink) => LinkListener): HostLink {
    const [up, down]: Pipe[] = [{ underWay: [] }, { underWay: [], listener: client }];
    this.pipes.push(up, down);
    up.listener = accept(this.linkInto(down, up));
    return this.linkInto(up, down);
  }

  stall(milliseconds: number): void {
    this.stalledUntil = this.now() + milliseconds;
  }

  cut(milliseconds: number): void {
    this.cutUntil = this.now() + milliseconds;
    for (const pipe of this.pipes.splice(0)) {
      pipe.underWay.length = 0;
      pipe.listener?.onClose();
    }
  }

  /** Hands over what has arrived by now. */
  deliver(): void {
    const now = this.now();
    if (now < this.stalledUntil) return;
    for (const pipe of this.pipes) {
      while (pipe.underWay[0]?.at <= now) {
        const { bytes } = pipe.underWay.shift()!;
        if (bytes) pipe.listener?.onMessage(bytes);
        else pipe.listener?.onClose();
      }
    }
    this.pipes = this.pipes.filter(({ listener }) => listener);
  }

  private linkInto(out: Pipe, back: Pipe): HostLink {
    const post = (bytes: Uint8Array | null): void => {
      const { roundTrip, jitter } = this.conditions;
      if (out.listener)
        out.underWay.push({ at: this.now() + roundTrip / 2 + this.random.next() * jitter, bytes });
    };
    return {
      send: post,
      close() {
        post(null);
        back.listener = undefined;
      },
      get backlog() {
        return out.underWay.reduce((sum, { bytes }) => sum + (bytes?.length ?? 0), 0);
      },
    };
  }
}
