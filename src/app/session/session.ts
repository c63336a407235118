import { TandemError, messageOf } from '../../errors';
import type { Frame } from '../../frame/frame';
import type { AdvanceReply, ErrorData } from '../../workers/protocol';
import { FramePump, type PumpHost } from './frame-pump';
import type { Driver } from './driver';
import { runHidden } from './hidden-clock';
import { Presenter } from './presenter';
import type { SessionParts } from './parts';
import { watchForStalls } from './stalls';
import { WorkerLink } from './worker-link';

const INCOMPLETE_FRAME_WAIT_MS = 10;

/** The running games, for hot reload. It stays empty in production. */
export const sessions = new Set<Session>();

/** Runs a game on the page: by the display's clock, by hand or not at all, until it fails or ends. */
export class Session implements PumpHost {
  readonly pump: FramePump;
  readonly link: WorkerLink;
  readonly presenter: Presenter;
  paused = true;
  /** What stopped the game. */
  error: TandemError | undefined;
  private frameRequest = 0;
  private hiddenRun: AbortController | undefined;

  constructor(readonly parts: SessionParts) {
    const { signal, handshake, size, input } = parts;
    this.link = new WorkerLink(parts);
    this.presenter = new Presenter(parts);
    this.pump = new FramePump(this, handshake);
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
    const { parts, presenter } = this;
    if (process.env.NODE_ENV !== 'production') sessions.add(this);
    presenter.meter.overlay = parts.options.overlay ?? false;
    watchForStalls(parts, this.link, presenter.capture.unlock);
    this.frameRequest = requestAnimationFrame(this.onDisplayFrame);
    this.setPaused(parts.options.paused ?? false);
  }

  setPaused(paused: boolean): void {
    if (paused) this.parts.online?.refuse('pause');
    this.paused = paused;
    this.updateClock();
  }

  /** Runs exactly this many ticks. In a paused game, it then waits until nothing is missing from the picture. */
  async step(ticks: number): Promise<void> {
    this.presenter.outlets.open();
    try {
      await this.pump.step(ticks);
      await this.completePicture(this.parts.timeout);
    } catch (error) {
      this.fail(error);
      throw error;
    }
  }

  /** Asks for frames of the same tick while the picture lacks something, such as new glyphs. */
  async completePicture(seconds = Infinity): Promise<void> {
    const deadline = performance.now() + seconds * 1000;
    while (this.paused && !this.pump.complete && performance.now() < deadline) {
      await this.parts.client.call('sleep', INCOMPLETE_FRAME_WAIT_MS);
      await this.pump.step(0);
    }
  }

  setDriver(driver: Driver | undefined): void {
    const left = this.link.driver;
    left?.end();
    this.link.driver = driver;
    this.updateClock();
    // A page that marks the past must hear of the return, even if the view is the same.
    if (left && !driver) this.presenter.outlets.repeatView();
  }

  onContextRestored(): void {
    this.guard(() => this.parts.graphics.rebuild());
    this.link.resend = true;
    this.pump.refresh();
  }

  now(): number {
    return performance.now();
  }

  async advance(ticks: number): Promise<AdvanceReply> {
    const reply = await this.link.advance(ticks);
    const { meter } = this.presenter;
    if (ticks) meter.record('tickTime', reply.tickTime);
    meter.record('extractTime', reply.extractTime);
    if (reply.online) {
      this.pump.pacer.rate = reply.online.pace;
      meter.net = this.parts.online!.hear(reply.online);
    }
    return reply;
  }

  accept(frames: readonly Frame[]): void {
    this.presenter.accept(frames);
    for (const { picture } of frames) this.link.spentBuffers.push(...picture.buffers);
  }

  draw(frame: Frame, blend: number): void {
    // A listener may have destroyed the game a moment ago.
    if (this.parts.signal.aborted) return;
    const { link } = this;
    const isLive = !this.paused && !this.error && !link.driver && !link.travelled;
    const looksAhead = isLive && frame.picture.cameras.some(({ followsInput }) => followsInput);
    // The pointer may move while the worker is late.
    if (looksAhead) this.pump.drawAgain();
    this.presenter.draw(frame, blend, looksAhead ? link.inputAfter(frame.tick) : undefined);
    link.driverOf.get(frame)?.onShown(Math.min(this.pump.pacer.shown, frame.tick));
  }

  fail(cause: unknown): void {
    const { link, presenter, parts } = this;
    if (this.error || parts.signal.aborted) return;
    this.error =
      cause instanceof TandemError ? cause : new TandemError('graphics', messageOf(cause), { cause });
    // A frame may have been lost with it, and the worker counts what that carried as sent.
    link.resend = true;
    this.updateClock();
    // The ticks before the error did happen: the page sees them, and gets their messages.
    this.guard(() => this.pump.flush());
    const { messages, tick } = this.error as ErrorData;
    presenter.outlets.send(messages?.filter(({ liveOnly }) => !(liveOnly && link.driver)) ?? []);
    // The replay ends with the tick that threw.
    if (messages && tick && !link.driver && !parts.handshake.makesInput) link.recording.end = tick;
    link.driver?.end(this.error);
    presenter.capture.unlock();
    if (!parts.signal.aborted) parts.report(this.error);
  }

  updateClock(): void {
    const { speaker, client, handshake, options, signal } = this.parts;
    const { driver } = this.link;
    const playing = !this.paused && !this.error && !signal.aborted;
    const runsHidden = playing && document.hidden && options.whenHidden === 'run';
    this.pump.pacer.rate = driver?.speed || 1;
    if (playing && !document.hidden && driver?.speed !== 0) this.pump.run();
    else this.pump.halt();
    speaker.hold(!playing || (document.hidden && !runsHidden));
    if (runsHidden === !!this.hiddenRun) return;
    this.hiddenRun?.abort();
    this.hiddenRun = runsHidden ? new AbortController() : undefined;
    if (!this.hiddenRun) return;
    const sleep = (milliseconds: number): Promise<void> => client.call('sleep', milliseconds);
    const host = { sleep, step: (ticks: number) => this.step(ticks) };
    runHidden(host, handshake.tickRate, this.hiddenRun.signal).catch((error: unknown) => this.fail(error));
  }

  private readonly onDisplayFrame = (time: number): void => {
    const { outlets, capture, meter } = this.presenter;
    this.frameRequest = requestAnimationFrame(this.onDisplayFrame);
    if (this.error) return;
    outlets.open();
    const began = performance.now();
    this.guard(() => {
      this.parts.size.checkPixelRatio();
      capture.poll();
      this.pump.onDisplayFrame(time);
    });
    meter.record('frameTime', performance.now() - began);
    meter.onDisplayFrame(began);
  };

  private guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.fail(error);
    }
  }

  private stop(): void {
    if (process.env.NODE_ENV !== 'production') sessions.delete(this);
    cancelAnimationFrame(this.frameRequest);
    this.setDriver(undefined);
  }
}
