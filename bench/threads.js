// What the threads of a page cost: CPU time, memory and allocation. `worker` is the sum over the page's workers.

/** Bytes between the allocation profiler's samples. */
const SAMPLING_INTERVAL = 256;
const connections = new WeakMap();

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Playwright has no DevTools sessions for workers, so their messages go through the page's. */
async function connect(page) {
  const session = await page.context().newCDPSession(page);
  const workers = new Map();
  const waiting = new Map();
  let lastId = 0;
  session.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
    if (targetInfo.type !== 'worker') return;
    workers.set(sessionId, async (method, params) => {
      const id = ++lastId;
      const reply = new Promise((resolve) => waiting.set(id, resolve));
      const message = JSON.stringify({ id, method, params });
      await session.send('Target.sendMessageToTarget', { sessionId, message });
      const { result, error } = await reply;
      if (error) throw new Error(`${method} failed in a worker: ${error.message}`);
      return result;
    });
  });
  session.on('Target.detachedFromTarget', ({ sessionId }) => workers.delete(sessionId));
  session.on('Target.receivedMessageFromTarget', ({ message }) => {
    const reply = JSON.parse(message);
    waiting.get(reply.id)?.(reply);
    waiting.delete(reply.id);
  });
  await session.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: false });
  await session.send('Performance.enable');
  return { main: (method, params) => session.send(method, params), workers };
}

/** A function for the main thread, and one for each worker, that sends it a DevTools command. */
export async function threadsOf(page) {
  if (!connections.has(page)) connections.set(page, connect(page));
  const { main, workers } = await connections.get(page);
  return { main, workers: [...workers.values()] };
}

async function onEachThread(page, measure) {
  const { main, workers } = await threadsOf(page);
  const [ofMain, ...ofWorkers] = await Promise.all([main, ...workers].map(measure));
  return { main: ofMain, worker: sum(ofWorkers) };
}

/** The CPU milliseconds that the main thread has used so far. */
export async function mainThreadTime(page) {
  const { metrics } = await (await threadsOf(page)).main('Performance.getMetrics');
  return metrics.find(({ name }) => name === 'ThreadTime').value * 1000;
}

/** The CPU milliseconds of `{ main, worker }` during `work`. */
export async function threadCost(page, work) {
  const browser = page.context().browser();
  const { workers } = await threadsOf(page);
  // Only a trace event tells a worker's CPU clock. This category has no events but those of the marks.
  const mark = () =>
    Promise.all(workers.map((send) => send('Runtime.evaluate', { expression: 'console.timeStamp()' })));
  await browser.startTracing(page, { categories: ['disabled-by-default-v8.inspector'] });
  await mark();
  const before = await mainThreadTime(page);
  await work();
  const main = (await mainThreadTime(page)) - before;
  await mark();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const marks = traceEvents
    .filter(({ name }) => name === 'V8Console::TimeStamp')
    .sort((a, b) => a.ts - b.ts)
    .map(({ tts }) => tts / 1000);
  if (marks.length !== 2 * workers.length || marks.some(Number.isNaN))
    throw new Error("This browser's trace does not tell the CPU time of workers. Use a recent Chromium.");
  return { main, worker: sum(marks.slice(workers.length)) - sum(marks.slice(0, workers.length)) };
}

/** The megabytes of live heap and buffers of `{ main, worker }`. Pause first: a buffer in transit is in neither. */
export function memory(page) {
  return onEachThread(page, async (send) => {
    // Buffers are freed after the collection that finds them dead, and for certain by the next.
    for (let i = 0; i < 2; i++) await send('HeapProfiler.collectGarbage');
    const { usedSize, embedderHeapUsedSize, backingStorageSize } = await send('Runtime.getHeapUsage');
    return (usedSize + embedderHeapUsedSize + backingStorageSize) / 1e6;
  });
}

/** The bytes that `{ main, worker }` allocate on their heaps during `work`. Buffers' contents are not on a heap. */
export async function allocation(page, work) {
  const bytesOf = ({ selfSize, children }) => selfSize + sum(children.map(bytesOf));
  await onEachThread(page, (send) =>
    send('HeapProfiler.startSampling', {
      samplingInterval: SAMPLING_INTERVAL,
      includeObjectsCollectedByMajorGC: true,
      includeObjectsCollectedByMinorGC: true,
    }),
  );
  await work();
  return onEachThread(page, async (send) => bytesOf((await send('HeapProfiler.stopSampling')).profile.head));
}
