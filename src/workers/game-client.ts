import { type Endpoint, expose, transfer, wrap } from 'comlink';
import { TandemError, describe, messageOf, usageError } from '../errors';
import type {
  Answer,
  Call,
  Dispatch,
  ErrorData,
  Farewell,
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
  onAnswer = (): void => {};
  private readonly worker: WorkerLike;
  private readonly terminate: () => void;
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
    const ended = (how: string): void =>
      onCrash(new TandemError('worker', `The game's worker ${how}. End a game with app.destroy() instead.`));
    // No event tells of a worker's end.
    this.terminate = this.worker.terminate.bind(this.worker);
    this.worker.terminate = () => ended('was terminated');
    this.greeted = new Promise((resolve) => {
      const hear = (event: Event): void => {
        const { data } = event as MessageEvent<Greeting | Farewell>;
        if (data === 'tandem:serving') resolve();
        else if (data === 'tandem:closed') ended('closed itself');
      };
      this.worker.addEventListener('message', hear, { signal });
    });
    const crash = (event: Event): void => {
      // Otherwise the browser reports it a second time, as the page's own.
      event.preventDefault();
      onCrash(describeCrash(event));
    };
    this.worker.addEventListener('error', crash, { signal });
  }

  get owesAnswer(): boolean {
    return this.waiting.size > 0;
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
    this.onAnswer();
    if ('error' in result) throw fromErrorData(result.error);
    return result.value;
  }

  /** Ends the worker, and rejects every call that is waiting or still to come. */
  close(reason: TandemError): void {
    if (this.closedBy) return;
    this.closedBy = reason;
    this.listening.abort();
    this.terminate();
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
    "The game's worker did not load: its script, or one that it imports, is missing, has a syntax error, imports " +
      'a name that is not exported, or is not served as JavaScript. Run `npx tsc` to find a wrong import. ' +
      "Check the URL in new Worker(), if you wrote one, and the browser's network panel.",
  );
}
