import { wrap } from 'comlink';
import { download } from '../assets/download';
import type { AssetHost } from '../assets/library';
import { hashData } from '../ecs/plain-data';
import type { Snapshot } from '../ecs/snapshot';
import { TandemError, messageOf, usageError } from '../errors';
import type { InputEvent } from '../frame/input';
import { FrameMaker } from '../simulation/frame-maker';
import type { Game } from '../simulation/game';
import { Simulation } from '../simulation/simulation';
import { BufferPool } from './buffer-pool';
import { describeDevices } from './describe-devices';
import type {
  AdvanceReply,
  AdvanceRequest,
  ErrorData,
  GameService,
  Handshake,
  PageServices,
  StartRequest,
} from './protocol';

/** The worker's end. It has no clock: it runs the ticks that the page asks for. */
export class GameServer implements GameService {
  private readonly buffers = new BufferPool();
  private simulation!: Simulation;
  private frames!: FrameMaker;

  constructor(private readonly game: Game) {}

  async start({
    seed,
    params,
    viewport,
    baseUrl,
    timeout,
    renderers,
    port,
  }: StartRequest): Promise<Handshake> {
    const page = wrap<PageServices>(port);
    const host: AssetHost = {
      resolve: (url) => new URL(url, baseUrl),
      read: (url, onProgress) => download(url, onProgress, timeout),
      addImage: (id, request) => page.addImage(id, request),
      addSound: (id, bytes) => page.addSound(id, bytes),
    };
    this.simulation = new Simulation(this.game, { seed, params, viewport, host });
    this.frames = new FrameMaker(this.simulation, this.buffers);
    const missing = this.frames.renderers.find((name) => !renderers.includes(name));
    if (missing) {
      throw usageError(
        `The game draws ${missing}, but the page cannot. Add \`renderers: [${missing}]\` to start().`,
      );
    }
    await this.simulation.start((progress) => void page.reportProgress(progress));

    const { tickRate, maxCatchUp } = this.simulation.game;
    const bindings = [...this.simulation.world.input.bindings.values()];
    return { tickRate, maxCatchUp, boundControls: bindings.flatMap((b) => [...b.positive, ...b.negative]) };
  }

  async advance(request: AdvanceRequest): Promise<AdvanceReply> {
    const { simulation } = this;
    const { ticks } = request;
    const refusals: ErrorData[] = [];
    const input = request.input.filter((event) => isAcceptable(event, refusals));
    this.forgetFailures(input);
    for (const buffer of request.spentBuffers) this.buffers.give(buffer);
    if (simulation.lacksAssets(input)) await simulation.loadNeededAssets(undefined, input);

    const began = performance.now();
    for (let tick = 0; tick < ticks; tick++) simulation.step(tick ? [] : input);
    const ticked = performance.now();
    simulation.dropUnusedAssets();
    const frame = this.frames.make(request);
    return {
      frame,
      refusals,
      tickTime: ticks ? (ticked - began) / ticks : 0,
      extractTime: performance.now() - ticked,
      settledAssets: simulation
        .pollAssets()
        .map(({ name, error }) => ({ name, error: error && toErrorData(error) })),
    };
  }

  async snapshot(): Promise<Snapshot> {
    return this.simulation.snapshot();
  }

  async restore(snapshot: object): Promise<InputEvent[]> {
    const { world } = this.simulation;
    this.simulation.restore(snapshot as Snapshot);
    // What ticks that ended in an error have left here belongs to a run that is over.
    world.outbox.sounds.length = world.outbox.messages.length = 0;
    return describeDevices(world.input.state);
  }

  async hash(): Promise<string> {
    return this.simulation.hash();
  }

  sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => setTimeout(resolve, milliseconds));
  }

  /** A system may ask for an asset again in the very tick that hears of its failure. */
  private forgetFailures(input: readonly InputEvent[]): void {
    const { library, world } = this.simulation;
    for (const event of input) {
      if (event.type !== 'asset' || !event.failed) continue;
      const [, source] = world.assets.declared.find(([name]) => name === event.name)!;
      if (library.peek(source)?.error) library.release(source);
    }
  }
}

/** A bad message is the page's mistake, and no reason to stop the game. */
function isAcceptable(event: InputEvent, refusals: ErrorData[]): boolean {
  try {
    if (event.type === 'message') hashData(event.payload, `The message "${event.name}" was dropped: payload`);
    return true;
  } catch (error) {
    refusals.push(toErrorData(error));
    return false;
  }
}

export function toErrorData(error: unknown): ErrorData {
  const { code, system, tick } = error instanceof TandemError ? error : new TandemError('worker', '');
  return {
    code,
    system,
    tick,
    message: messageOf(error),
    stack: error instanceof Error ? error.stack : undefined,
  };
}
