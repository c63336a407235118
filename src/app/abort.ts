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

/** Gives `work` a signal that aborts with any of these, and when it is over. */
export async function whileWanted<T>(
  signals: (AbortSignal | undefined)[],
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const done = new AbortController();
  const signal = AbortSignal.any([done.signal, ...signals.filter((other) => !!other)]);
  signal.throwIfAborted();
  try {
    return await unlessAborted(work(signal), signal);
  } finally {
    done.abort();
  }
}
