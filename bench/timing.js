// For the suites that run in Node.
const LEAST_MILLISECONDS = 100;

export function times(count, work) {
  for (let i = 0; i < count; i++) work(i);
}

/** The CPU milliseconds of one call, from as many as it takes for the clock's coarseness not to matter. */
export function perCall(work) {
  const before = process.cpuUsage();
  for (let calls = 0, batch = 1; ; batch *= 2) {
    times(batch, () => work());
    calls += batch;
    const { user, system } = process.cpuUsage(before);
    if (user + system >= LEAST_MILLISECONDS * 1000) return (user + system) / 1000 / calls;
  }
}
