import { type Endpoint, expose, transfer, wrap } from 'comlink';
import { TandemError, describe, messageOf, usageError } from '../errors';
import type {
  Answer,
  Call,
  Dispatch,
  ErrorData,
  GameService,
  Greeting,
  Handshake,
  PageServices,
  StartRequest,
} from './protocol';

/** A `Worker`, or anything that behaves like one. */
export type WorkerLike = Endpoint & { terminate(): void };

/** The page's end. Comlink's calls would wait for ever on a worker that is gone; these reject. */
export class GameClient {
  private readonly worker: WorkerLike;
  /** The one proxy, held for the life of the game. */
  private readonly dispatch: Dispatch;
  private readonly greeted: Promise<void>;
  private readonly waiting = new Set<(error: TandemError) => void>();
  private readonly channel = new MessageChannel();
  private readonly listening = new AbortController();
  private closedBy: TandemError | undefined;

  /** `onCrash` hears of a worker that failed outside any call. */
  constructor(createWorker: () => WorkerLike, onCrash: (error: TandemError) => void) {
    try {
      this.worker = createWorker();
      if (typeof this.worker?.terminate !== 'function') throw new Error(`got ${describe(this.worker)}`);
    } catch (cause) {
      const remedy =
        "`worker` must be a function that returns new Worker(url, { type: 'module' }), from the page's origin.";
      throw new TandemError('worker', `Could not create the game's worker: ${messageOf(cause)}. ${remedy}`, {
        cause,
      });
    }
    const { signal } = this.listening;
    this.dispatch = wrap(this.worker) as unknown as Dispatch;
    this.greeted = new Promise((resolve) => {
      const greeting: Greeting = 'tandem:serving';
      this.worker.addEventListener(
        'message',
        (event) => (event as MessageEvent).data === greeting && resolve(),
        { signal },
      );
    });
    const crash = (event: Event): void => {
      // Otherwise the browser reports it a second time, as the page's own.
      event.preventDefault();
      onCrash(describeCrash(event));
    };
    this.worker.addEventListener('error', crash, { signal });
  }

  /** Resolves once the worker's script has called `serve()`. */
  connect(): Promise<void> {
    return this.guard(() => this.greeted);
  }

  start(request: Omit<StartRequest, 'port'>, services: PageServices): Promise<Handshake> {
    const { port1, port2 } = this.channel;
    expose(services, port1);
    return this.call('start', transfer({ ...request, port: port2 }, [port2]));
  }

  async call<C extends Call>(call: C, ...args: Parameters<GameService[C]>): Promise<Answer<C>> {
    const result = await this.guard(() => this.dispatch(call, ...args)).catch((cause: unknown) => {
      if (cause instanceof TandemError) throw cause;
      throw usageError(
        `What ${call}() got cannot be sent to the worker: ${messageOf(cause)} Give plain data, without functions or proxies.`,
      );
    });
    if ('error' in result) throw fromErrorData(result.error);
    return result.value;
  }

  /** Ends the worker, and rejects every call that is waiting or still to come. */
  close(reason: TandemError): void {
    if (this.closedBy) return;
    this.closedBy = reason;
    this.listening.abort();
    this.worker.terminate();
    this.channel.port1.close();
    for (const reject of this.waiting) reject(reason);
    this.waiting.clear();
  }

  private guard<T>(begin: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.closedBy) throw this.closedBy;
      this.waiting.add(reject);
      void begin()
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }
}

export function fromErrorData({ code, message, stack, system, tick, messages }: ErrorData): TandemError {
  return Object.assign(
    new TandemError(code, message),
    { system, tick },
    messages && { messages },
    stack && { stack },
  );
}

function describeCrash(event: Event): TandemError {
  if (event instanceof ErrorEvent && event.message) {
    const place = event.filename ? ` at ${event.filename}:${event.lineno}` : '';
    return new TandemError(
      'worker',
      `The game's worker failed${place}: ${event.message}. Fix that, and reload.`,
    );
  }
  return new TandemError(
    'worker',
    "The game's worker did not load: its script, or one that it imports, is missing, has a syntax error or is not " +
      "served as JavaScript. The browser's console and network panel show which. Check the URL in new Worker().",
  );
}
