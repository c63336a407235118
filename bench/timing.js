// Timing and medians, which need no browser.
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

/** Of numbers, or of each field of objects. */
export function median(values) {
  if (typeof values[0] !== 'object') return values.toSorted((a, b) => a - b)[values.length >> 1];
  return Object.fromEntries(Object.keys(values[0]).map((key) => [key, median(values.map((v) => v[key]))]));
}

/** Takes each measurement in turn, `rounds` times over, and returns the median of each. */
export async function alternate(rounds, ...measurements) {
  const results = measurements.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measurements.entries()) results[index].push(await measure());
  }
  return results.map(median);
}
