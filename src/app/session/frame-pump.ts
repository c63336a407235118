import type { Frame } from '../../frame/frame';
import { clamp } from '../../math/scalar';
import type { AdvanceReply, Handshake } from '../../workers/protocol';
import { Pacer } from './pacer';

const MAX_WAITING_FRAMES = 2;

export interface PumpHost {
  /** Milliseconds. */
  now(): number;
  advance(ticks: number): Promise<AdvanceReply>;
  /** Takes in frames that have come due, oldest first. */
  accept(frames: readonly Frame[]): void;
  draw(frame: Frame, blend: number): void;
  fail(error: unknown): void;
}

/** Keeps one advance in flight and a few frames waiting, and shows each when its time has come. */
export class FramePump {
  readonly pacer: Pacer;
  /** Whether display frames move the game on. */
  private running = false;
  private readonly waiting: Frame[] = [];
  /** The frame on screen. */
  current: Frame | undefined;
  private drawnAt: number | undefined;
  private stale = false;
  /** Work for the worker, done one piece at a time. */
  private queue: Promise<unknown> = Promise.resolve();
  private queued = 0;

  constructor(
    private readonly host: PumpHost,
    { tickRate, maxCatchUp }: Pick<Handshake, 'tickRate' | 'maxCatchUp'>,
  ) {
    this.pacer = new Pacer(tickRate, maxCatchUp);
  }

  get complete(): boolean {
    return this.current?.picture.complete ?? false;
  }

  onDisplayFrame(time: number): void {
    if (this.running) this.pacer.onDisplayFrame(time);
    // Asking comes first, so that the worker works while the page uploads.
    const due = this.takeDueFrames();
    this.ask(true);
    this.show(due);
  }

  run(): void {
    if (!this.running) this.pacer.skipGap();
    this.running = true;
  }

  /** Stops asking for ticks. Those already asked for are shown by the next `step`. */
  halt(): void {
    this.running = false;
  }

  /** Runs exactly this many ticks after whatever is under way, and shows the result. */
  step(ticks: number, before?: () => Promise<void>): Promise<void> {
    return this.exclusively(async () => {
      await before?.();
      const { frame } = await this.host.advance(ticks);
      this.pacer.jumpTo(frame.tick);
      this.show([...this.waiting.splice(0), frame]);
    });
  }

  /** Shows the frames that wait, because no more will follow. */
  flush(): void {
    const last = this.waiting.at(-1);
    if (!last) return;
    this.pacer.jumpTo(last.tick);
    this.show(this.waiting.splice(0));
  }

  /** Runs a call when the worker has nothing else to do. */
  exclusively<T>(work: () => Promise<T>): Promise<T> {
    // When idle it starts at once: a later microtask would come only after this display frame's upload.
    const result = (this.queued++ ? this.queue.then(work) : work()).finally(() => this.queued--);
    this.queue = result.catch(() => {});
    return result;
  }

  /** Asks for a new frame even if no tick is due, because the canvas or its context has changed. */
  refresh(): void {
    this.stale = true;
  }

  /** Has the next display frame draw, even if it shows the same moment. */
  drawAgain(): void {
    this.drawnAt = undefined;
  }

  redraw(): void {
    if (!this.current) return;
    const { previousTick, tick } = this.current;
    const { shown } = this.pacer;
    this.drawnAt = shown;
    this.host.draw(
      this.current,
      tick > previousTick ? clamp((shown - previousTick) / (tick - previousTick), 0, 1) : 1,
    );
  }

  private takeDueFrames(): Frame[] {
    const { shown } = this.pacer;
    const early = this.waiting.findIndex(({ previousTick, tick }) => shown <= previousTick && shown < tick);
    return this.waiting.splice(0, early < 0 ? Infinity : early);
  }

  private show(frames: readonly Frame[]): void {
    if (frames.length) {
      this.current = frames.at(-1);
      this.host.accept(frames);
    }
    if (frames.length || this.drawnAt !== this.pacer.shown) this.redraw();
  }

  private ask(mayRefresh: boolean): void {
    if (this.queued || this.waiting.length >= MAX_WAITING_FRAMES) return;
    const ticks = this.running ? this.pacer.takeTicks() : 0;
    if (!ticks && !(mayRefresh && (this.stale || (!this.running && !this.complete)))) return;
    this.stale = false;
    const sentAt = this.host.now();
    this.exclusively(async () => {
      const { frame, tickTime, extractTime } = await this.host.advance(ticks);
      this.waiting.push(frame);
      this.pacer.onReply(frame.tick, this.host.now() - sentAt, tickTime, extractTime);
    }).then(
      () => this.ask(false),
      (error: unknown) => this.host.fail(error),
    );
  }
}
