import { FFmpeg } from '@ffmpeg/ffmpeg';
import { onAbort, unlessAborted } from '../../app/abort';
import { captureError, explain } from '../errors';
import type { FfmpegCore } from '../options';

/** The core leaks a little with every run, so it is replaced now and then. */
const RUNS_PER_INSTANCE = 40;
/** The wrapper waits for ever on a worker that did not load. */
const START_WAIT_MS = 60_000;
/** Starting takes about a second, so an idle instance waits this long for the next recording. */
const SPARE_MS = 10_000;
const LOG_LINES = 4;

interface Instance {
  readonly ffmpeg: FFmpeg;
  readonly wasmURL: string;
  /** Kept for the instance that replaces this one. */
  readonly wasm: Blob;
  runs: number;
  log: string[];
}

let spare: { instance: Instance; timer: ReturnType<typeof setTimeout> } | undefined;

function takeSpare(): Instance | undefined {
  const taken = spare;
  spare = undefined;
  clearTimeout(taken?.timer);
  return taken?.instance;
}

function keepAsSpare(instance: Instance): void {
  const discard = (): void => takeSpare()?.ffmpeg.terminate();
  discard();
  spare = { instance, timer: setTimeout(discard, SPARE_MS) };
}

/** Runs ffmpeg, one command at a time. Nothing is fetched before the first. */
export class FfmpegRunner {
  private instance: Instance | undefined;
  private jobs = 0;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly core: FfmpegCore,
    private readonly signal: AbortSignal,
  ) {
    onAbort(signal, () => {
      const { instance } = this;
      if (instance?.ffmpeg.loaded && !this.jobs) keepAsSpare(instance);
      else instance?.ffmpeg.terminate();
    });
  }

  /** Loads it now, so that a fault shows before anything is recorded. */
  async load(): Promise<void> {
    await this.inTurn(async () => {});
  }

  /** Takes `input` over. The options are those before the input, and those before the output. */
  run(input: Uint8Array, reading: string, writing: string): Promise<Uint8Array<ArrayBuffer>> {
    return this.inTurn(async (instance) => {
      const { ffmpeg } = instance;
      instance.runs++;
      instance.log = [];
      try {
        await ffmpeg.writeFile('in', input);
        const code = await ffmpeg.exec(`-v error ${reading} -i in ${writing} out`.split(' '));
        if (code) throw new Error(instance.log.join(' ') || `its exit code is ${code}`);
        const output = (await ffmpeg.readFile('out')) as Uint8Array<ArrayBuffer>;
        for (const name of ['in', 'out']) await ffmpeg.deleteFile(name);
        return output;
      } catch (error) {
        // It may have crashed, so whatever runs next gets a new one.
        instance.runs = Infinity;
        throw explain(error, 'ffmpeg failed', 'Try a smaller size or a faster `preset`.');
      }
    });
  }

  private inTurn<T>(work: (instance: Instance) => Promise<T>): Promise<T> {
    this.jobs++;
    const result = this.queue.then(async () => work(await this.ready())).finally(() => this.jobs--);
    this.queue = result.catch(() => {});
    return result;
  }

  private async ready(): Promise<Instance> {
    const { core, signal } = this;
    signal.throwIfAborted();
    if (!this.instance && spare?.instance.wasmURL === core.wasmURL) this.instance = takeSpare();
    if (this.instance?.ffmpeg.loaded && this.instance.runs < RUNS_PER_INSTANCE) return this.instance;
    const wasm = this.instance?.wasm ?? (await fetchWasm(core.wasmURL, signal));
    signal.throwIfAborted();
    this.instance?.ffmpeg.terminate();
    this.instance = { ffmpeg: new FFmpeg(), wasmURL: core.wasmURL, wasm, runs: 0, log: [] };
    await startInstance(this.instance, new URL(core.coreURL, document.baseURI).href);
    return this.instance;
  }
}

/** In a published game it is a player who reads this, and who can do nothing about an option. */
function downloadFailed(cause: unknown, url: string, option: keyof FfmpegCore): Error {
  return process.env.NODE_ENV !== 'production'
    ? explain(cause, `ffmpeg did not load from ${url}`, `Check the connection, and \`${option}\`.`)
    : captureError('The video encoder could not be downloaded. Check your connection, and try again.', cause);
}

/** Fetched here, so that a slow download is not taken for a worker that failed to start. */
async function fetchWasm(url: string, signal: AbortSignal): Promise<Blob> {
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Blob([await response.blob()], { type: 'application/wasm' });
  } catch (error) {
    throw downloadFailed(error, url, 'wasmURL');
  }
}

async function startInstance(instance: Instance, coreURL: string): Promise<void> {
  const { ffmpeg } = instance;
  ffmpeg.on('log', ({ message }) => (instance.log = [...instance.log, message].slice(-LOG_LINES)));
  const wasmURL = URL.createObjectURL(instance.wasm);
  const patience = AbortSignal.timeout(START_WAIT_MS);
  try {
    await unlessAborted(ffmpeg.load({ coreURL, wasmURL }), patience);
  } catch (error) {
    if (!patience.aborted) throw downloadFailed(error, coreURL, 'coreURL');
    throw captureError(
      "ffmpeg's worker did not start. With Vite, add tandem() to the plugins, or '@ffmpeg/ffmpeg' to optimizeDeps.exclude.",
    );
  } finally {
    URL.revokeObjectURL(wasmURL);
  }
}
