import { type TandemError, usageError } from '../errors';
import { encodeReplay } from '../formats/replay-file';
import type { NetState } from '../frame/net';
import type { Desync } from '../net/client/audit';
import type { MatchClient } from '../net/client/client';
import type { NetworkConditions, SimulatedLine } from './simulated-network';
import { Viewer } from './viewer';

/** One page in a simulated match. Its `world` is the shared part as it predicts it. */
export class Machine<Action extends string = string, View = unknown> extends Viewer<Action, View> {
  /** The ticks that its clock has gathered and that it has not run. */
  private owed = 0;
  private frozenUntil = 0;

  /** @internal */
  constructor(
    /** @internal */
    readonly client: MatchClient,
    /** @internal */
    readonly line: SimulatedLine,
    /** Its round trip and jitter, which may be changed. */
    readonly network: NetworkConditions,
    private readonly found: readonly Desync[],
    private readonly now: () => number,
  ) {
    super(client.simulation);
  }

  /** What `app.net` would say. */
  get net(): NetState {
    return this.client.state;
  }

  /** Each time that its state differed from the server's: the error, and a replay that ends there. */
  get desyncs(): { readonly error: TandemError; replay(): Promise<Uint8Array<ArrayBuffer>> }[] {
    return this.found.map(({ error, recording }) => ({ error, replay: () => encodeReplay(recording) }));
  }

  /** Holds its messages back, both ways, and then lets them all through. */
  stall(seconds: number): this {
    this.line.stall(toMilliseconds(seconds));
    return this;
  }

  /** Breaks its connection, and lets it make no new one for this long. */
  cut(seconds: number): this {
    this.line.cut(toMilliseconds(seconds));
    return this;
  }

  /** Has it run no ticks for this long, as a frozen tab does. */
  freeze(seconds: number): this {
    this.frozenUntil = this.now() + toMilliseconds(seconds);
    return this;
  }

  /** Leaves the match for good. */
  leave(): this {
    this.client.leave();
    return this;
  }

  /** The match as far as the server has confirmed it, from this machine's last snapshot on. */
  saveReplay(): Promise<Uint8Array<ArrayBuffer>> {
    return encodeReplay(this.client.rollback.recording);
  }

  /** @internal Lets the time of one tick pass. */
  runFrame(): void {
    const { client, simulation } = this;
    client.poll();
    if (this.now() < this.frozenUntil) return;
    const ticks = Math.floor((this.owed += client.pace));
    if (!ticks) return;
    this.owed -= ticks;
    for (const { name, error } of simulation.pollAssets())
      this.queue({ type: 'asset', name, failed: !!error });
    client.advance(ticks, this.takeInput());
  }
}

function toMilliseconds(seconds: number): number {
  if (seconds >= 0) return seconds * 1000;
  throw usageError(`A simulated fault got ${seconds} seconds. Give 0 or more.`);
}
