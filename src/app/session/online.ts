// The page's side of an online match. The connection itself is the worker's.
import { TandemError, checkOptions, usageError } from '../../errors';
import { type NetState, OFFLINE } from '../../frame/net';
import { fromErrorData } from '../../workers/game-client';
import type { OnlineNews, OnlineRequest } from '../../workers/protocol';
import type { SessionOptions } from './options';

/** What `app.net` gives. */
export interface Net extends NetState {
  /** The last time that the state differed from the server's: what differed, and a replay that ends there. */
  readonly lastDesync?: { readonly message: string; replay(): Promise<Uint8Array<ArrayBuffer>> };
}

export class OnlinePage {
  net: Net = { ...OFFLINE, status: 'connecting', confirmedTick: 0 };
  readonly request: OnlineRequest;
  private readonly key: string;
  private token: string | undefined;
  private hasLeft = false;

  constructor(
    { online, paused }: SessionOptions,
    signal: AbortSignal,
    private readonly report: (error: TandemError) => void,
  ) {
    const options = typeof online === 'object' ? online : {};
    checkOptions('online', options, ['room', 'server', 'game', 'name', 'spectate', 'credentials', 'latency']);
    if (paused) throw usageError('An online game cannot start paused. Leave out `paused` or `online`.');
    this.key = `tandem/seat/${JSON.stringify([options.server, options.game, options.room])}`;
    this.request = { ...options, earlier: this.takeSeat() };
    // The seat is stored only while the page is out of sight, or else a duplicate of the tab would take it.
    const storeIfHidden = (): unknown => (document.hidden ? this.storeSeat() : this.takeSeat());
    document.addEventListener('visibilitychange', storeIfHidden, { signal });
    window.addEventListener('pagehide', () => this.storeSeat(), { signal });
  }

  hear({ net, token, desyncs }: OnlineNews): Net {
    let { lastDesync } = this.net;
    for (const { error, recording } of desyncs) {
      console.warn(fromErrorData(error));
      const replay = async (): Promise<Uint8Array<ArrayBuffer>> =>
        (await import('../../formats/replay-file')).encodeReplay(recording);
      lastDesync = { message: error.message, replay };
    }
    const hasJustEnded = net.status === 'ended' && this.net.status !== 'ended';
    this.token = token;
    this.net = { ...net, lastDesync };
    if (hasJustEnded && !this.hasLeft) this.report(new TandemError('online', net.problem));
    return this.net;
  }

  /** For a player who leaves on purpose. */
  forget(): void {
    this.hasLeft = true;
  }

  refusal(action: string): TandemError {
    return new TandemError(
      'online',
      `An online game cannot ${action}, since the others play on. Start it without \`online\` for that.`,
    );
  }

  refuse(action: string): never {
    throw this.refusal(action);
  }

  private storeSeat(): void {
    const { token, net } = this;
    if (!token || this.hasLeft || net.status === 'ended') return;
    withStorage((storage) => storage.setItem(this.key, JSON.stringify({ room: net.room, token })));
  }

  private takeSeat(): OnlineRequest['earlier'] {
    return withStorage((storage) => {
      const text = storage.getItem(this.key);
      storage.removeItem(this.key);
      return text ? (JSON.parse(text) as OnlineRequest['earlier']) : undefined;
    });
  }
}

/** A browser may forbid storage, as in a frame. A reload then joins anew. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
