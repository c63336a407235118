const SIGNALS = ['SIGINT', 'SIGTERM'];
/** For hooks that are still storing a result. Docker allows ten seconds before it kills. */
const GRACE_MS = 5000;

/** Has a request to stop the process run `close` first. It returns a function that undoes this. */
export function closeOnSignals(close: () => void): () => void {
  let isEnding = false;
  function hear(signal: string): void {
    // One Ctrl+C comes twice under npm, which passes on what it got too.
    if (isEnding) return;
    // A script that listens too decides for itself. Some libraries end the process only if they alone listen.
    if (process.listenerCount(signal) > 1) return void process.off(signal, hear);
    isEnding = true;
    // The process ends sooner unless something, such as a database's connection, holds it.
    setTimeout(() => process.exit(), GRACE_MS).unref();
    close();
  }
  // First, or a listener that was added with `once` would be gone before it is counted.
  for (const signal of SIGNALS) process.prependListener(signal as NodeJS.Signals, hear);
  return () => {
    if (!isEnding) for (const signal of SIGNALS) process.off(signal, hear);
  };
}
