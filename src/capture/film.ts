import { unlessAborted } from '../app/abort';
import type { TandemError } from '../errors';
import type { PacketSink } from './containers/video-file';
import type { Encoders } from './encoders/choose';
import { encoderFailed } from './errors';
import type { Mixer } from './mixer';
import { SAMPLE_RATE } from './packet';

/** Sound is mixed in blocks of at least this many samples, since each has a cost of its own. */
const MIN_BLOCK = 4096;

/** Passes frames, and the sound under them, through the encoders, one piece of work at a time. */
export class Film {
  frames = 0;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly fps: number,
    readonly encoders: Encoders,
    /** Absent in a film without sound. */
    readonly mixer: Mixer | undefined,
    private readonly sink: PacketSink,
    private readonly signal: AbortSignal,
  ) {}

  /** Takes a picture over, or repeats the last. The mixer must have its orders up to the first of these frames. */
  add(picture: ImageBitmap | undefined, count = 1): Promise<void> {
    const start = this.frames;
    this.frames += count;
    return this.inTurn(async () => {
      await this.sink.add(await this.encoders.picture.add(picture, count), []);
      await this.mixUpTo(start, MIN_BLOCK);
    }).finally(() => picture?.close());
  }

  /** Brings out all that was added. One encoder's failure does not cost what the other has. */
  async flush(last: boolean): Promise<TandemError | undefined> {
    const { picture, sound } = this.encoders;
    const { frames } = this;
    const flushPictures = async (): Promise<void> => this.sink.add(await picture.flush(), []);
    // First, so that the sound encoder works while the pictures are flushed.
    const mixRest = (): Promise<void> => this.mixUpTo(frames, 1);
    const flushSound = async (): Promise<void> => sound && this.sink.add([], await sound.flush(last));
    // An encoder hands over what came before a failure, and tells of that failure when it is asked again.
    const confirm = async (): Promise<void> => {
      await flushPictures();
      if (sound) await this.sink.add([], await sound.flush(false));
    };
    let failure: TandemError | undefined;
    for (const step of [mixRest, flushPictures, flushSound, ...(last ? [confirm] : [])])
      await this.inTurn(step).catch((error: TandemError) => (failure ??= error));
    return failure;
  }

  private async mixUpTo(frame: number, minLength: number): Promise<void> {
    const { mixer, encoders } = this;
    if (!mixer || !encoders.sound) return;
    const length = Math.round((frame / this.fps) * SAMPLE_RATE) - mixer.position;
    if (length < minLength) return;
    await mixer.clips.ready?.();
    await this.sink.add([], await encoders.sound.add(mixer.mix(length)));
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const result = unlessAborted(this.queue.then(work), this.signal).catch((error: unknown) => {
      throw encoderFailed(error);
    });
    this.queue = result.catch(() => {});
    return result;
  }
}
