import { transfer } from 'comlink';
import { TandemError, messageOf } from '../errors';
import type { Frame } from '../frame/frame';
import type { Graphics } from '../render/graphics';
import { type GameClient, fromErrorData } from '../workers/game-client';
import type { AdvanceReply, Handshake } from '../workers/protocol';
import type { AudioOutput } from './audio-output';
import type { CanvasSize } from './canvas-size';
import { FramePump, type PumpHost } from './frame-pump';
import { type InputCapture, captureInput } from './input/capture';
import type { InputQueue } from './input/input-queue';
import type { StartOptions } from './options';
import { Outlets } from './outlets';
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

/** Browsers run a hidden tab's timers once a second at best, so each makes up for that long and a little. */
const HIDDEN_CATCH_UP_MS = 2000;
const HIDDEN_INTERVAL_MS = 100;

/** A running game on the page: it connects the display, the worker and the outputs. */
export class Session implements PumpHost {
  readonly pump: FramePump;
  readonly meter: StatsMeter;
  readonly outlets = new Outlets();
  paused = true;
  /** What stopped the game. */
  error: TandemError | undefined;
  private readonly capture: InputCapture;
  private spentBuffers: ArrayBuffer[] = [];
  private resend = false;
  private readonly failedAssets = new Set<string>();
  private frameRequest = 0;
  private hiddenTimer: ReturnType<typeof setInterval> | undefined;

  constructor(readonly parts: SessionParts) {
    const { options, signal, handshake, size, input } = parts;
    const { canvas, keyboard = 'page' } = options;
    this.pump = new FramePump(this, handshake);
    this.meter = new StatsMeter(canvas);
    this.capture = captureInput({ canvas, size, queue: input, keyboard, ...handshake }, signal);
    size.onChange = (viewport) => {
      input.push({ type: 'viewport', ...viewport });
      // Resizing has cleared the canvas; the old frame serves until the new one comes.
      this.guard(() => this.pump.redraw());
      this.pump.refresh();
    };
    canvas.addEventListener('webglcontextrestored', () => this.guard(() => this.restoreContext()), {
      signal,
    });
    document.addEventListener('visibilitychange', () => this.updateClock(), { signal });
    signal.addEventListener('abort', () => this.stop(), { once: true });
  }

  begin(): void {
    this.meter.overlay = this.parts.options.overlay ?? false;
    this.frameRequest = requestAnimationFrame(this.onDisplayFrame);
    this.setPaused(this.parts.options.paused ?? false);
  }

  setPaused(paused: boolean): void {
    this.paused = paused;
    this.updateClock();
  }

  /** Goes on after an error, from a state that has been restored. */
  recover(): void {
    this.error = undefined;
    this.updateClock();
  }

  now(): number {
    return performance.now();
  }

  async advance(ticks: number): Promise<AdvanceReply> {
    const { client, input, size, graphics, watchdog } = this.parts;
    const { spentBuffers, resend } = this;
    this.spentBuffers = [];
    this.resend = false;
    const { viewport } = size;
    const { textureSlots } = graphics.device;
    const request = { ticks, input: ticks ? input.take() : [], viewport, textureSlots, resend, spentBuffers };
    const reply = await watchdog.watch(client.call('advance', transfer(request, spentBuffers)), () =>
      this.parts.report(this.stalledError()),
    );
    if (ticks) this.meter.record('tickTime', reply.tickTime);
    this.meter.record('extractTime', reply.extractTime);
    this.relayAssets(reply);
    return reply;
  }

  accept(frames: readonly Frame[]): void {
    const { graphics, audio } = this.parts;
    const latest = frames.at(-1)!;
    const uploadedBytes = graphics.apply(frames.map((frame) => frame.picture));
    for (const { sounds, picture } of frames) {
      for (const sound of sounds) audio.play(sound);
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
  }

  fail(cause: unknown): void {
    if (this.error || this.parts.signal.aborted) return;
    this.error =
      cause instanceof TandemError ? cause : new TandemError('graphics', messageOf(cause), { cause });
    this.updateClock();
    this.parts.report(this.error);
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

  private updateClock(): void {
    const { audio, options, signal } = this.parts;
    const playing = !this.paused && !this.error && !signal.aborted;
    const runsHidden = playing && document.hidden && options.whenHidden === 'run';
    if (playing && !document.hidden) this.pump.run();
    else this.pump.halt();
    audio.hold(!playing || (document.hidden && !runsHidden));
    clearInterval(this.hiddenTimer);
    if (runsHidden) this.runHidden();
  }

  private runHidden(): void {
    const tickLength = 1000 / this.parts.handshake.tickRate;
    let reached = performance.now();
    let busy = false;
    this.hiddenTimer = setInterval(() => {
      if (busy) return;
      reached = Math.max(reached, performance.now() - HIDDEN_CATCH_UP_MS);
      const ticks = Math.floor((performance.now() - reached) / tickLength);
      reached += ticks * tickLength;
      busy = true;
      this.outlets.open();
      this.pump.step(ticks).then(
        () => (busy = false),
        (error: unknown) => this.fail(error),
      );
    }, HIDDEN_INTERVAL_MS);
  }

  private restoreContext(): void {
    this.parts.graphics.rebuild();
    this.resend = true;
    this.pump.refresh();
  }

  /** The worker names an asset in every reply until a tick has heard of it. */
  private relayAssets({ settledAssets }: AdvanceReply): void {
    for (const name of this.failedAssets) {
      if (!settledAssets.some((asset) => asset.name === name)) this.failedAssets.delete(name);
    }
    for (const { name, error } of settledAssets) {
      this.parts.input.push({ type: 'asset', name, failed: !!error });
      if (!error || this.failedAssets.has(name)) continue;
      this.failedAssets.add(name);
      this.parts.report(fromErrorData(error));
    }
  }

  private stalledError(): TandemError {
    return new TandemError(
      'worker',
      `The game has not answered since tick ${this.meter.stats.tick}. A system may be in an endless loop: ` +
        "pause the worker in the browser's debugger to see where. The game goes on if it answers.",
    );
  }

  private stop(): void {
    cancelAnimationFrame(this.frameRequest);
    this.updateClock();
    this.meter.overlay = false;
    this.outlets.clear();
  }
}
