import { onAbort } from '../app/abort';
import { AudioOutput, type SoundListener } from '../app/audio/audio-output';
import type { Session } from '../app/session/session';
import type { TandemError } from '../errors';
import { ClipStore } from './clip-store';
import type { PacketSink } from './containers/video-file';
import type { Encoders } from './encoders/choose';
import { captureError, encoderFailed } from './errors';
import { Film } from './film';
import { Mixer } from './mixer';
import { ShotQueue } from './shot-queue';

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
  readonly sound: boolean;
  /** Aborting it ends the feed at once. */
  readonly signal: AbortSignal;
  /** Whether the time that passes now is left out. */
  skips(): boolean;
  /** Whether what is drawn now is kept out of the video. */
  hides?(): boolean;
  /** A reason to end, if there is one. */
  fault?(): TandemError | undefined;
}

/**
 * Turns what a game draws and plays, whenever it does, into frames at a constant rate. It takes pictures and
 * sound from the moment that it is made, and holds them until `encodeTo`.
 */
export class LiveFeed {
  readonly shots = new ShotQueue();
  private film: Film | undefined;
  private encoding: Promise<TandemError | undefined> | undefined;
  private readonly mixer: Mixer | undefined;
  /** The video's length when the encoders were ready. */
  private startupSeconds = 0;
  private readonly listening = new AbortController();
  private clock = { last: performance.now(), seconds: 0, skipping: true };
  /** No picture will come for the frames before this one. */
  private firstOpenFrame = 0;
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
    const { sound, signal } = options;
    const clips = new ClipStore(audio.buffers, (media) => audio.desk?.fileOf(media));
    const mixer = (this.mixer = sound ? new Mixer(clips, speaker.maxVoices) : undefined);
    onAbort(signal, () => this.shots.clear());
    const until = { signal: this.listening.signal };
    for (const end of [signal, playing]) end.addEventListener('abort', () => this.stop(), until);
    document.addEventListener('visibilitychange', () => this.seconds, until);
    const listener: SoundListener | undefined = mixer && {
      play: (sounds) => this.options.skips() || mixer.play(this.seconds, sounds),
      reconcile: (loops) => mixer.reconcile(this.seconds, loops, (key) => audio.secondsInto(key)),
      setMix: (mix) => mixer.setMix(this.seconds, mix),
      hold: (held) => mixer.hold(this.seconds, held),
    };
    // Before the first picture, which can take a while, so that music is there from the start.
    if (listener) audio.listen(listener, until.signal);
    session.presenter.afterDraw.add(this.onDraw);
    session.pump.redraw();
    void this.beat();
  }

  /** Resolves when all is encoded, to what ended the feed early if anything did. */
  encodeTo(encoders: Encoders, sink: PacketSink): Promise<TandemError | undefined> {
    const { fps, signal } = this.options;
    this.startupSeconds = this.seconds;
    this.shots.start();
    this.film = new Film(fps, encoders, this.mixer, sink, signal);
    return (this.encoding = this.encode(this.film));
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

  get stopped(): boolean {
    return this.listening.signal.aborted;
  }

  stop(error?: TandemError): void {
    this.error ??= error;
    if (this.stopped) return;
    this.closePastFrames();
    this.listening.abort();
    this.session.presenter.afterDraw.delete(this.onDraw);
  }

  /** Brings all up to now out of the encoders. Resolves to their failure, if there is one. */
  async flush(): Promise<TandemError | undefined> {
    if (!this.stopped) {
      this.closePastFrames();
      await new Promise<void>((resolve) => this.waiters.push({ frame: this.firstOpenFrame, resolve }));
    }
    return this.stopped ? this.encoding : this.film?.flush(false);
  }

  private get frame(): number {
    return Math.floor(this.seconds * this.options.fps + PHASE);
  }

  private closePastFrames(): void {
    this.firstOpenFrame = Math.max(this.firstOpenFrame, this.frame);
    this.wake();
  }

  private readonly onDraw = (): void => {
    const { frame } = this;
    const { canvas } = this.session.parts.options;
    if (this.session.parts.graphics.device.gl.isContextLost() || this.options.hides?.()) return;
    this.missed = frame < this.firstOpenFrame || !this.shots.hasRoom(frame);
    if (frame < this.firstOpenFrame) return;
    if (this.missed) return void this.shots.dropped++;
    this.shots.add(frame, canvas);
    this.firstOpenFrame = frame + 1;
    this.wake();
  };

  /** Keeps the video going while nothing is drawn. */
  private async beat(): Promise<void> {
    const { session, options } = this;
    try {
      for (let drawn = 0; !this.stopped; await this.sleep()) {
        const fault = options.fault?.() ?? this.lagError();
        if (fault) return this.stop(fault);
        const { frames } = session.presenter.meter.stats;
        const hasRoom = this.shots.hasRoom(this.frame) && this.frame >= this.firstOpenFrame;
        if (this.missed && hasRoom && frames === drawn && !session.error) session.pump.redraw();
        drawn = frames;
        this.closePastFrames();
      }
    } catch (error) {
      if (!this.stopped) this.stop(encoderFailed(error));
    }
  }

  private sleep(): Promise<void> {
    const worker = this.film?.encoders.worker;
    return worker?.sleep(HEARTBEAT_MS) ?? new Promise((resolve) => setTimeout(resolve, HEARTBEAT_MS));
  }

  private lagError(): TandemError | undefined {
    const { film, seconds } = this;
    if (!film || seconds - this.startupSeconds - film.frames / film.fps < MAX_LAG_SECONDS) return undefined;
    // Working off the backlog would take as long again, for a picture that hardly moves.
    this.abandon();
    return captureError(
      `The recording fell ${MAX_LAG_SECONDS} s behind: the encoder, or the stream that it writes to, is too slow. ` +
        'Lower the size or `fps`, or use renderVideo(), which takes its time.',
    );
  }

  private abandon(): void {
    this.stop();
    this.firstOpenFrame = 0;
    this.shots.clear();
  }

  private async encode(film: Film): Promise<TandemError | undefined> {
    const { shots } = this;
    try {
      for (;;) {
        const repeats = (shots.firstFrame ?? this.firstOpenFrame) - film.frames;
        if (repeats > 0) await film.add(undefined, Math.min(repeats, MAX_REPEATS_AT_ONCE));
        else if (shots.length) await film.add(await shots.take());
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
