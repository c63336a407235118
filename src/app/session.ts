import { transfer } from 'comlink';
import { TandemError, messageOf } from '../errors';
import type { Frame } from '../frame/frame';
import { type Recording, addNews, record } from '../frame/recording';
import { StoreRequest } from '../frame/stored';
import { type Travel, TravelRequest } from '../frame/travel';
import type { Graphics } from '../render/graphics';
import { type GameClient, fromErrorData } from '../workers/game-client';
import type { AdvanceReply, ErrorData, Handshake } from '../workers/protocol';
import { AssetRelay } from './asset-relay';
import type { AudioOutput } from './audio-output';
import type { CanvasSize } from './canvas-size';
import { FramePump, type PumpHost } from './frame-pump';
import type { Guide } from './guide';
import { runHidden } from './hidden-clock';
import { type InputCapture, captureInput } from './input/capture';
import type { InputQueue } from './input/input-queue';
import type { StartOptions } from './options';
import { Outlets } from './outlets';
import { hideError } from './panels';
import { StatsMeter } from './stats';
import type { Watchdog } from './watchdog';

export interface SessionParts {
  readonly options: StartOptions;
  readonly signal: AbortSignal;
  readonly client: GameClient;
  readonly handshake: Handshake;
  readonly graphics: Graphics;
  readonly audio: AudioOutput;
  readonly size: CanvasSize;
  readonly input: InputQueue;
  readonly watchdog: Watchdog;
  report(error: TandemError): void;
}

/** The running games, for hot reload. It stays empty in production. */
export const sessions = new Set<Session>();

/** A running game on the page: it connects the display, the worker and the outputs. */
export class Session implements PumpHost {
  readonly pump: FramePump;
  readonly meter: StatsMeter;
  readonly outlets = new Outlets();
  /** Each is called after a draw, while the canvas's pixels can still be copied. */
  readonly afterDraw = new Set<() => void>();
  paused = true;
  /** What stopped the game. */
  error: TandemError | undefined;
  recording: Recording;
  /** The worker's, which is a little ahead of the screen's. */
  tick = 0;
  guide: Guide | undefined;
  /** Runs before the first live tick after the game has been at another time. */
  onResume = (): void => {};
  /** Whether no live tick has run since a seek, a load or a tick of a replay. */
  private travelled = false;
  /** A frame from before a guide took over may still be shown, and must not count as its end. */
  private readonly guideOf = new WeakMap<Frame, Guide>();
  private readonly capture: InputCapture;
  private spentBuffers: ArrayBuffer[] = [];
  private resend = false;
  private readonly assets: AssetRelay;
  private frameRequest = 0;
  private hiddenRun: AbortController | undefined;

  constructor(readonly parts: SessionParts) {
    const { options, signal, handshake, size, input } = parts;
    const { canvas, keyboard = 'page' } = options;
    this.recording = handshake.recording;
    this.outlets.onMessage(TravelRequest.name, (travel: Travel) => {
      import('./travel').then(({ obey }) => obey(this, travel)).catch((error: unknown) => this.fail(error));
    });
    this.assets = new AssetRelay(parts);
    this.pump = new FramePump(this, handshake);
    this.meter = new StatsMeter(canvas);
    this.capture = captureInput({ canvas, size, queue: input, keyboard, ...handshake }, signal);
    size.onChange = (viewport) => {
      input.push({ type: 'viewport', ...viewport });
      // Resizing has cleared the canvas; the old frame serves until the new one comes.
      this.guard(() => this.pump.redraw());
      this.pump.refresh();
    };
    document.addEventListener('visibilitychange', () => this.updateClock(), { signal });
    signal.addEventListener('abort', () => this.stop(), { once: true });
  }

  begin(): void {
    if (process.env.NODE_ENV !== 'production') sessions.add(this);
    this.meter.overlay = this.parts.options.overlay ?? false;
    this.frameRequest = requestAnimationFrame(this.onDisplayFrame);
    this.setPaused(this.parts.options.paused ?? false);
  }

  setPaused(paused: boolean): void {
    this.paused = paused;
    this.updateClock();
  }

  async step(ticks: number): Promise<void> {
    this.outlets.open();
    await this.pump.step(ticks).catch((error: unknown) => {
      this.fail(error);
      throw error;
    });
  }

  /** Has `move` take the worker to another state, and goes on from there, also after an error. */
  async jump(move: () => Promise<unknown>): Promise<void> {
    const { client, input, options } = this.parts;
    let moved = false;
    const before = async (): Promise<void> => {
      await move();
      moved = this.travelled = true;
      if (this.error) hideError(options.canvas, this.error);
      this.error = undefined;
      input.correct(await client.call('devices'));
    };
    await this.pump.step(0, before).catch((error: unknown) => {
      if (moved) this.fail(error);
      throw error;
    });
    this.updateClock();
  }

  /** A `jump` to a state with which a new recording begins. */
  rebase(move: () => Promise<Recording>): Promise<void> {
    return this.jump(async () => {
      this.recording = await move();
      this.setGuide(undefined);
    });
  }

  /** For a `jump`. Unless the tick is refused, an error leaves the world midway. */
  async seekWorker(tick: number): Promise<void> {
    await this.parts.client.call('seek', tick).catch((error: TandemError) => {
      if (error.code !== 'usage') this.fail(error);
      throw error;
    });
  }

  /** For exclusive work on the game's real state, while the screen may be showing a stretch of its past. */
  async atPresent<T>(work: () => Promise<T>, thenReturn = true): Promise<T> {
    const present = this.guide?.present;
    if (present === undefined) return work();
    await this.seekWorker(present);
    return work().finally(() => thenReturn && this.seekWorker(this.tick));
  }

  /** Takes up the settings of a game that has replaced the last. */
  adopt({ tickRate, maxCatchUp }: Handshake): void {
    for (const holder of [this.parts.handshake, this.pump.pacer])
      Object.assign(holder, { tickRate, maxCatchUp });
  }

  setGuide(guide: Guide | undefined): void {
    const left = this.guide;
    left?.end();
    this.guide = guide;
    this.updateClock();
    // A page that marks the past must hear of the return, even if the view is the same.
    if (left && !guide) this.outlets.repeatView();
  }

  onContextRestored(): void {
    this.guard(() => this.parts.graphics.rebuild());
    this.resend = true;
    this.pump.refresh();
  }

  now(): number {
    return performance.now();
  }

  async advance(ticks: number): Promise<AdvanceReply> {
    const { client, input, size, graphics, watchdog } = this.parts;
    const { spentBuffers, resend, guide } = this;
    this.spentBuffers = [];
    this.resend = false;
    const { viewport } = size;
    const { textureSlots } = graphics.device;
    if (ticks && !guide && this.travelled) this.onResume();
    if (ticks) this.travelled = !!guide;
    const events = ticks ? input.take() : [];
    if (guide) guide.hear(events.splice(0));
    else if (ticks) record(this.recording, this.tick, ticks, events);
    const request = {
      ticks,
      input: events,
      until: guide?.until,
      viewport,
      textureSlots,
      resend,
      spentBuffers,
    };
    let stall: TandemError | undefined;
    const reply = await watchdog.watch(client.call('advance', transfer(request, spentBuffers)), () =>
      this.parts.report((stall = this.stalledError())),
    );
    if (stall) hideError(this.parts.options.canvas, stall);
    for (const refusal of reply.refusals) this.parts.report(fromErrorData(refusal));
    if (ticks) this.meter.record('tickTime', reply.tickTime);
    this.meter.record('extractTime', reply.extractTime);
    this.tick = reply.frame.tick;
    if (guide) this.guideOf.set(reply.frame, guide);
    // A replay's settings and scores are those of whoever recorded it.
    const { messages } = reply.frame;
    if (guide)
      Object.assign(reply.frame, { messages: messages.filter(({ name }) => name !== StoreRequest.name) });
    if (reply.news) addNews(this.recording, reply.news);
    this.recording = reply.recording ?? this.recording;
    const divergence = reply.divergence && fromErrorData(reply.divergence);
    guide?.onReply(reply, ticks, divergence);
    if (divergence) this.parts.report(divergence);
    if (!guide) this.assets.relay(reply);
    return reply;
  }

  accept(frames: readonly Frame[]): void {
    const { graphics, audio } = this.parts;
    const latest = frames.at(-1)!;
    const uploadedBytes = graphics.apply(frames.map((frame) => frame.picture));
    audio.play(frames.flatMap((frame) => frame.sounds));
    for (const { picture } of frames) {
      for (const id of picture.released) audio.release(id);
      this.spentBuffers.push(...picture.buffers);
    }
    audio.reconcile(latest.loops);
    this.capture.reconcile(latest);
    Object.assign(this.meter.stats, {
      tick: latest.tick,
      entities: latest.entities,
      uploadedBytes,
      voices: audio.voices,
    });
    this.outlets.deliver(frames);
  }

  draw(frame: Frame, blend: number): void {
    const { graphics, size, signal } = this.parts;
    // A listener may have destroyed the game a moment ago.
    if (signal.aborted) return;
    graphics.draw(frame.picture, blend, size.viewport);
    this.meter.stats.drawCalls = graphics.device.drawCalls;
    this.meter.stats.frames++;
    for (const listener of this.afterDraw) listener();
    this.guideOf.get(frame)?.onShown(Math.min(this.pump.pacer.shown, frame.tick));
  }

  fail(cause: unknown): void {
    if (this.error || this.parts.signal.aborted) return;
    this.error =
      cause instanceof TandemError ? cause : new TandemError('graphics', messageOf(cause), { cause });
    this.updateClock();
    // The ticks before the error did happen: the page sees them, and gets their messages.
    this.guard(() => this.pump.flush());
    const { messages, tick } = this.error as ErrorData;
    this.outlets.send(messages ?? []);
    // The replay ends with the tick that threw.
    if (messages && tick && !this.guide) this.recording.end = tick;
    this.guide?.end(this.error);
    this.capture.unlock();
    if (!this.parts.signal.aborted) this.parts.report(this.error);
  }

  private readonly onDisplayFrame = (time: number): void => {
    this.frameRequest = requestAnimationFrame(this.onDisplayFrame);
    if (this.error) return;
    this.outlets.open();
    const began = performance.now();
    this.guard(() => {
      this.parts.size.checkPixelRatio();
      this.capture.poll();
      this.pump.onDisplayFrame(time);
    });
    this.meter.record('frameTime', performance.now() - began);
    this.meter.onDisplayFrame(began);
  };

  private guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.fail(error);
    }
  }

  updateClock(): void {
    const { audio, client, handshake, options, signal } = this.parts;
    const playing = !this.paused && !this.error && !signal.aborted;
    const runsHidden = playing && document.hidden && options.whenHidden === 'run';
    this.pump.pacer.rate = this.guide?.speed || 1;
    if (playing && !document.hidden && this.guide?.speed !== 0) this.pump.run();
    else this.pump.halt();
    audio.hold(!playing || (document.hidden && !runsHidden));
    if (runsHidden === !!this.hiddenRun) return;
    this.hiddenRun?.abort();
    this.hiddenRun = runsHidden ? new AbortController() : undefined;
    if (!this.hiddenRun) return;
    const sleep = (milliseconds: number): Promise<void> => client.call('sleep', milliseconds);
    const host = { sleep, step: (ticks: number) => this.step(ticks) };
    runHidden(host, handshake.tickRate, this.hiddenRun.signal).catch((error: unknown) => this.fail(error));
  }

  private stalledError(): TandemError {
    return new TandemError(
      'worker',
      `The game has not answered since tick ${this.meter.stats.tick}. A system may be in an endless loop: ` +
        "pause the worker in the browser's debugger to see where. The game goes on if it answers.",
    );
  }

  private stop(): void {
    sessions.delete(this);
    cancelAnimationFrame(this.frameRequest);
    this.setGuide(undefined);
    this.meter.overlay = false;
    this.meter.stats.voices = 0;
    this.outlets.clear();
  }
}
