import { TandemError, messageOf } from '../errors';

export function captureError(message: string, cause?: unknown): TandemError {
  return new TandemError('capture', message, { cause });
}

/** Words a foreign error as "`what`: its message. `remedy`". One of ours already says all that. */
export function explain(cause: unknown, what: string, remedy: string): TandemError {
  if (cause instanceof TandemError) return cause;
  return captureError(`${what}: ${messageOf(cause).replace(/\.$/, '')}. ${remedy}`, cause);
}

export const encoderFailed = (cause: unknown): TandemError =>
  explain(cause, 'The video encoder failed', 'Try a smaller size, another `format` or the other `encoder`.');

/** Stops waiting for `work` when the signal aborts. Unlike a race, it leaves nothing on a long-lived signal. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

export function onAbort(signal: AbortSignal, release: () => void): void {
  if (signal.aborted) release();
  else signal.addEventListener('abort', release, { once: true });
}
