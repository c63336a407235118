import { AudioOutput, type SoundListener } from '../app/audio-output';
import type { Session } from '../app/session';
import type { TandemError } from '../errors';
import type { PacketSink } from './containers/video-file';
import type { Encoders } from './encoders/choose';
import { captureError, encoderFailed } from './errors';
import { Film } from './film';
import { Mixer } from './mixer';

/** Pictures that may wait for the encoder. Further ones are dropped, and an earlier one is repeated. */
const MAX_WAITING = 4;
const MAX_REPEATS_AT_ONCE = 16;
const HEARTBEAT_MS = 250;
/** A longer silence than this means that the machine slept. */
const MAX_GAP_MS = 20_000;
const MAX_LAG_SECONDS = 30;
/** Display frames fall on whole and half frames of the video, so its frames begin between those. */
const PHASE = 0.25;
/** A display frame's own time is free of jitter, and stands for this long. */
const DISPLAY_FRAME_MS = 12;

export interface FeedOptions {
  readonly fps: number;
  readonly encoders: Encoders;
  readonly sink: PacketSink;
  /** Aborting it ends the feed at once. */
  readonly signal: AbortSignal;
  /** Whether the time that passes now is left out. */
  skips(): boolean;
  /** A reason to end, if there is one. */
  fault?(): TandemError | undefined;
}

/** Turns what a game draws and plays, whenever it does, into frames at a constant rate. */
export class LiveFeed {
  readonly film: Film;
  /** Resolves when all is encoded, to what ended the feed early if anything did. */
  readonly ended: Promise<TandemError | undefined>;
  /** Pictures that the encoder had no room for. */
  dropped = 0;
  private readonly shots: { frame: number; picture: Promise<ImageBitmap> }[] = [];
  private readonly listening = new AbortController();
  private clock = { last: performance.now(), seconds: 0, skipping: true };
  /** No picture will come for the frames before this one. */
  private settled = 0;
  /** Whether the last thing drawn is missing from the video. */
  private missed = false;
  private error: TandemError | undefined;
  private wake = (): void => {};
  private waiters: { frame: number; resolve(): void }[] = [];

  constructor(
    private readonly session: Session,
    private readonly options: FeedOptions,
  ) {
    const { speaker, signal: playing } = session.parts;
    const audio = speaker.open(AudioOutput);
    const { fps, encoders, sink, signal } = options;
    const mixer = encoders.sound && new Mixer(audio.buffers, speaker.maxVoices);
    this.film = new Film(fps, encoders, mixer, sink, signal);
    const until = { signal: this.listening.signal };
    for (const end of [signal, playing]) end.addEventListener('abort', () => this.stop(), until);
    document.addEventListener('visibilitychange', () => this.seconds, until);
    session.presenter.afterDraw.add(this.onDraw);
    session.pump.redraw();
    const listener: SoundListener | undefined = mixer && {
      play: (sounds) => this.options.skips() || mixer.play(this.seconds, sounds),
      reconcile: (loops) => mixer.reconcile(this.seconds, loops, (key) => audio.secondsInto(key)),
      hold: (held) => mixer.hold(this.seconds, held),
    };
    if (listener) audio.listen(listener, until.signal);
    void this.beat();
    this.ended = this.encode();
  }

  /** The video's length so far. */
  get seconds(): number {
    const { clock } = this;
    if (this.stopped) return clock.seconds;
    const now = performance.now();
    const displayed = Number(document.timeline.currentTime);
    const passed = Math.max(0, (now - displayed < DISPLAY_FRAME_MS ? displayed : now) - clock.last);
    clock.last += passed;
    if (!clock.skipping && passed < MAX_GAP_MS) clock.seconds += passed / 1000;
    clock.skipping = this.options.skips();
    return clock.seconds;
  }

  get waiting(): number {
    return this.shots.length;
  }

  get stopped(): boolean {
    return this.listening.signal.aborted;
  }

  stop(error?: TandemError): void {
    this.error ??= error;
    if (this.stopped) return;
    this.settle();
    this.listening.abort();
    this.session.presenter.afterDraw.delete(this.onDraw);
  }

  /** Resolves once all up to now has gone to the encoders. */
  async catchUp(): Promise<void> {
    if (this.stopped) return void (await this.ended);
    this.settle();
    await new Promise<void>((resolve) => this.waiters.push({ frame: this.settled, resolve }));
  }

  private get frame(): number {
    return Math.floor(this.seconds * this.film.fps + PHASE);
  }

  private settle(): void {
    this.settled = Math.max(this.settled, this.frame);
    this.wake();
  }

  private readonly onDraw = (): void => {
    const { frame } = this;
    const { canvas } = this.session.parts.options;
    if (this.session.parts.graphics.device.gl.isContextLost()) return;
    this.missed = frame < this.settled || this.shots.length >= MAX_WAITING;
    if (frame < this.settled) return;
    if (this.missed) return void this.dropped++;
    // This copies on the GPU; the pixels are read in the worker.
    const picture = createImageBitmap(canvas);
    picture.catch(() => {});
    this.shots.push({ frame, picture });
    this.settled = frame + 1;
    this.wake();
  };

  /** Keeps the video going while nothing is drawn. */
  private async beat(): Promise<void> {
    const { session, film, options } = this;
    try {
      for (let drawn = 0; !this.stopped; await film.encoders.worker.sleep(HEARTBEAT_MS)) {
        const fault = options.fault?.() ?? this.lagError();
        if (fault) return this.stop(fault);
        const { frames } = session.presenter.meter.stats;
        const hasRoom = this.shots.length < MAX_WAITING && this.frame >= this.settled;
        if (this.missed && hasRoom && frames === drawn && !session.error) session.pump.redraw();
        drawn = frames;
        this.settle();
      }
    } catch (error) {
      if (!this.stopped) this.stop(encoderFailed(error));
    }
  }

  private lagError(): TandemError | undefined {
    if (this.seconds - this.film.frames / this.film.fps < MAX_LAG_SECONDS) return undefined;
    // Working off the backlog would take as long again, for a picture that hardly moves.
    this.abandon();
    return captureError(
      `The recording fell ${MAX_LAG_SECONDS} s behind: the encoder, or the stream that it writes to, is too slow. ` +
        'Lower the size or `fps`, or use renderVideo(), which takes its time.',
    );
  }

  private abandon(): void {
    this.stop();
    this.settled = 0;
    for (const { picture } of this.shots.splice(0)) picture.then((bitmap) => bitmap.close(), Boolean);
  }

  private async encode(): Promise<TandemError | undefined> {
    const { film, shots } = this;
    try {
      for (;;) {
        const repeats = (shots[0]?.frame ?? this.settled) - film.frames;
        if (repeats > 0) await film.add(undefined, Math.min(repeats, MAX_REPEATS_AT_ONCE));
        else if (shots.length) await film.add(await shots.shift()!.picture);
        else if (this.stopped) break;
        else if (!this.waiters.length) await new Promise<void>((resolve) => (this.wake = resolve));
        while (this.waiters[0]?.frame <= film.frames) this.waiters.shift()!.resolve();
      }
    } catch (error) {
      this.error ??= encoderFailed(error);
      this.abandon();
    }
    const failure = await film.flush(true);
    for (const { resolve } of this.waiters.splice(0)) resolve();
    return this.error ?? failure;
  }
}
