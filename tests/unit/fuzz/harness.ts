import { Worker } from 'node:worker_threads';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { FrameMaker } from '../../../src/simulation/frame-maker';
import { BufferPool } from '../../../src/workers/buffer-pool';

/** With this, each test goes on for so many seconds instead of its few cases. */
const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
/** A sound case takes milliseconds of CPU time and a few megabytes. These limits only tell a runaway. */
const MAX_CPU_SECONDS = 10;
const MAX_GROWTH_BYTES = 2 ** 30;

/** No timer can end a loop on its own thread, so another one names the case and ends the test's process. */
const WATCHDOG = `
  let current;
  require('node:worker_threads').parentPort.on('message', (edits) => {
    current = { edits, cpu: process.cpuUsage(), memory: process.memoryUsage.rss() };
  });
  setInterval(() => {
    if (!current) return;
    const hangs = process.cpuUsage(current.cpu).user > ${MAX_CPU_SECONDS}e6;
    if (!hangs && process.memoryUsage.rss() - current.memory < ${MAX_GROWTH_BYTES}) return;
    require('node:fs').writeSync(2, (hangs ? 'A hang: ' : 'Runaway memory: ') + current.edits + '\\n');
    process.kill(process.pid, 'SIGKILL');
  }, 100);`;

/**
 * Gives damaged files to `read`, which must return or else throw an error of one of the `codes` that was written
 * for people. What it returns goes to `use`, which must not throw. `damage` is an arbitrary from damage.ts.
 */
export function fuzz(name, { damage, read, use, runs, codes = ['asset'] }) {
  test(
    `${name}: any damage gives a usable result or a named error`,
    { timeout: 120_000 + SECONDS * 2000 },
    async () => {
      const watchdog = new Worker(WATCHDOG, { eval: true });
      onTestFinished(() => watchdog.terminate());
      const faults = new Map();
      const counts = { used: 0, refused: 0 };
      const end = Date.now() + SECONDS * 1000;
      for (const make of fc.sample(fc.noBias(await damage()), SECONDS ? SECONDS * 1000 : runs)) {
        if (SECONDS && Date.now() > end) break;
        const { file, edits } = make();
        watchdog.postMessage(`${name}: ${edits.join('; ')}`);
        try {
          let result;
          try {
            result = await read(file);
          } catch (error) {
            counts.refused++;
            expectNamed(error, codes);
            continue;
          }
          counts.used++;
          await use(result);
        } catch (error) {
          const fault = `${error.message.slice(0, 200)} ${(error.cause ?? error).stack?.match(/src\/\S+/)?.[0] ?? ''}`;
          const kind = fault.replace(/[-\d.e+]*\d|"[^"]*"/g, '');
          if (!(faults.get(kind)?.edits.length <= edits.length)) faults.set(kind, { fault, edits });
        }
      }
      if (SECONDS) console.log(name, counts);
      expect([...faults.values()].map(({ fault, edits }) => `${fault} AFTER ${edits.join('; ')}`)).toEqual(
        [],
      );
      expect({}.polluted).toBeUndefined();
      expect(counts.used, 'cases that got past the checks').toBeGreaterThan(0);
    },
  );
}

/** A loader's slip is wrapped like any other failure, so the cause tells them apart. */
function expectNamed(error, codes) {
  const isOurs = error.name === 'TandemError' && codes.includes(error.code);
  if (!isOurs || !/^(Tandem)?Error$/.test(error.cause?.name ?? 'Error') || !/[.…]$/.test(error.message))
    throw error;
}

/** Throws unless every number in the data is one that a 32-bit float can hold. */
export function expectFinite(data, except = [], path = '', seen = new Set()) {
  if (typeof data === 'number' && !Number.isFinite(Math.fround(data)))
    throw new Error(`${path} is not finite`);
  if (typeof data !== 'object' || data === null || seen.has(data)) return;
  seen.add(data);
  if (ArrayBuffer.isView(data))
    return expectFinite(
      data.findLast((n) => !Number.isFinite(n)),
      except,
      path,
    );
  for (const [key, value] of data instanceof Map ? data : Object.entries(data)) {
    if (!except.includes(key))
      expectFinite(value, except, data instanceof Map ? path : `${path}/${key}`, seen);
  }
}

/** Runs two ticks and packs their picture, as the worker would. */
export function playAndDraw(sim) {
  const viewport = { width: 200, height: 200, pixelRatio: 1 };
  return new FrameMaker(sim.step(2).simulation, new BufferPool()).make({ viewport, textureSlots: 16 });
}
