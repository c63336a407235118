import { wrap } from 'comlink';
import { download } from '../assets/download';
import type { AssetHost } from '../assets/library';
import { hashData } from '../ecs/plain-data';
import type { Snapshot } from '../ecs/snapshot';
import { type TandemError, usageError } from '../errors';
import type { InputEvent } from '../frame/input';
import type { Recording, RecordingNews } from '../frame/recording';
import type { SaveRequest } from '../frame/save-request';
import { FrameMaker } from '../simulation/frame-maker';
import { type Game, pluginsOf } from '../simulation/game';
import { guard } from '../simulation/guards';
import { Timeline } from '../simulation/history/timeline';
import { Recorder } from '../simulation/recorder';
import { Simulation, localPartOf } from '../simulation/simulation';
import { describeDevices } from '../systems/core/input/describe-devices';
import { BufferPool } from './buffer-pool';
import { toErrorData } from './error-data';
import type { OnlinePlay } from './online';
import type {
  AdvanceReply,
  AdvanceRequest,
  ErrorData,
  GameService,
  Handshake,
  PageServices,
  StartRequest,
  ToolCall,
  WantedHalf,
} from './protocol';

/** The worker's halves of development tools, by name. Each is made for a server when the page first calls it. */
export const workerTools = new Map<string, (server: GameServer) => Promise<object>>();

export const now = (): number => performance.now();
const loadFiles = (): Promise<typeof import('./game-files')> => import('./game-files');

/** The worker's end. It has no clock: it runs the ticks that the page asks for. */
export class GameServer implements GameService {
  timeline!: Timeline;
  frames!: FrameMaker;
  online: OnlinePlay | undefined;
  private readonly buffers = new BufferPool();
  private readonly tools = new Map<string, Promise<object>>();
  private renderers: readonly string[] = [];
  private toldDivergence: TandemError | undefined;

  constructor(public game: Game) {}

  get recorder(): Recorder {
    return this.timeline.recorder;
  }

  get simulation(): Simulation {
    return this.recorder.simulation;
  }

  async halves(): Promise<WantedHalf[]> {
    return pluginsOf(this.game).flatMap(({ name, page, params }) =>
      page ? { ...page, name, params: Object.keys(params ?? {}) } : [],
    );
  }

  async start({
    seed,
    params,
    viewport,
    baseUrl,
    timeout,
    renderers,
    online,
    port,
  }: StartRequest): Promise<Handshake> {
    const page = wrap<PageServices>(port);
    const host: AssetHost = {
      resolve: (url) => new URL(url, baseUrl),
      read: (url, onProgress, signal) => download(url, onProgress, timeout, signal),
      addImage: (id, request) => page.addImage(id, request),
      addSound: (id, bytes) => page.addSound(id, bytes),
      gpuExtensions: () => page.gpuExtensions(),
    };
    this.renderers = renderers;
    const simulation = new Simulation(
      this.game,
      { seed, params, viewport, host, online: !!online },
      await localPartOf(this.game),
    );
    this.frames = this.prepare(simulation);
    await simulation.loadNeededAssets((progress) => void page.reportProgress(progress));
    if (online) this.online = await (await import('./online')).joinMatch(simulation, online, baseUrl);
    else await simulation.start();
    this.timeline = new Timeline(new Recorder(simulation), now);
    this.timeline.keeping = !!(this.game.history ?? process.env.NODE_ENV !== 'production');
    return this.handshake();
  }

  /** Readies a new simulation for this page. */
  prepare(simulation: Simulation): FrameMaker {
    if (process.env.NODE_ENV !== 'production') guard(simulation, (text) => console.warn(text));
    const frames = new FrameMaker(simulation, this.buffers);
    const missing = frames.renderers.find((name) => !this.renderers.includes(name));
    if (!missing) return frames;
    const half = pluginsOf(simulation.game.game).find(({ name }) => name === missing)?.page;
    const remedy = half
      ? `Add \`renderers: [${half.export}]\` to start(), from '${half.module}'. With the Vite plugin, reload the page instead.`
      : 'Add its renderer to `renderers` in start().';
    throw usageError(`The game draws ${missing}, but the page cannot. ${remedy}`);
  }

  handshake(): Handshake {
    const { tickRate, maxCatchUp, players } = this.simulation.game;
    const { boundControls } = this.simulation.shown.input;
    return { tickRate, maxCatchUp, boundControls, makesInput: !!players, recording: this.recorder.recording };
  }

  async advance(request: AdvanceRequest): Promise<AdvanceReply> {
    const { simulation, online } = this;
    const { world } = simulation;
    const { ticks, until } = request;
    const refusals: ErrorData[] = [];
    const input = request.input.filter((event) => isAcceptable(event, refusals));
    for (const buffer of request.spentBuffers) this.buffers.give(buffer);
    if (simulation.lacksAssets(input)) await simulation.loadNeededAssets(undefined, input);

    const began = now();
    try {
      if (until !== undefined) simulation.local?.resize(request.viewport);
      if (online) online.advance(ticks, input);
      else if (until !== undefined) await this.timeline.playTo(Math.min(world.tick + ticks, until));
      else for (let tick = 0; tick < ticks; tick++) this.timeline.step(tick ? [] : input);
    } catch (error) {
      // The ticks before the one that threw did happen.
      const { outbox, tick: failed } = simulation.shown;
      outbox.sounds.length = 0;
      const messages = outbox.messages.splice(0).filter(({ tick }) => tick < failed);
      throw Object.assign(error as Error, { messages });
    }
    const ticked = now();
    if (!online) simulation.dropUnusedAssets();
    const options = { ...request, live: until === undefined };
    const frame = online?.makeFrame(this.frames, options) ?? this.frames.make(options);
    const divergence = this.timeline.divergence;
    const isNews = divergence && divergence !== this.toldDivergence;
    this.toldDivergence = divergence;
    return {
      frame,
      refusals,
      tickTime: ticks ? (ticked - began) / ticks : 0,
      extractTime: now() - ticked,
      settledAssets: simulation
        .pollAssets()
        .map(({ name, error }) => ({ name, error: error && toErrorData(error) })),
      news: this.recorder.takeNews(),
      divergence: isNews ? toErrorData(divergence) : undefined,
      recording: this.recorder.isFull ? (await loadFiles()).rebase(this) : undefined,
      ...online?.takeNews(),
    };
  }

  async snapshot(): Promise<Snapshot> {
    return (await loadFiles()).snapshotOf(this.simulation);
  }

  async restore(snapshot: object): Promise<Recording> {
    return (await loadFiles()).rebase(this, snapshot as Snapshot);
  }

  async save(options?: SaveRequest): Promise<Uint8Array<ArrayBuffer>> {
    return (await loadFiles()).writeSave(this.simulation, options);
  }

  async load(file: Blob | Uint8Array | ArrayBuffer): Promise<Recording> {
    return this.restore(await (await loadFiles()).readSave(this.simulation, file));
  }

  async open(recording: Recording): Promise<string[]> {
    return (await loadFiles()).open(this, recording);
  }

  async seek(tick: number): Promise<void> {
    await this.timeline.seek(tick);
  }

  async check(): Promise<RecordingNews | undefined> {
    if (this.online) return undefined;
    this.recorder.check();
    return this.recorder.takeNews();
  }

  async devices(): Promise<InputEvent[]> {
    return describeDevices(this.simulation.shown.input.state);
  }

  async hash(): Promise<string> {
    return (await loadFiles()).hashWorld(this.simulation.world);
  }

  async leave(): Promise<void> {
    this.online?.leave();
  }

  async tool({ name, call, args }: ToolCall): Promise<unknown> {
    const create = workerTools.get(name);
    if (!create)
      throw usageError(
        `The game's worker lacks the ${name}. Add tandem() to Vite's plugins; see its options.`,
      );
    if (!this.tools.has(name)) this.tools.set(name, create(this));
    return ((await this.tools.get(name)) as Record<string, (...args: unknown[]) => unknown>)[call](...args);
  }

  sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => setTimeout(resolve, milliseconds));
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
