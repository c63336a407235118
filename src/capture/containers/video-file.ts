import type { TandemError } from '../../errors';
import { captureError, explain } from '../errors';
import type { Settings, Video } from '../options';
import type { Codecs, Container, PicturePacket, SoundPacket } from '../packet';
import type { Destination } from './destination';
import { openContainer } from './open';

/** Finishing a file in memory takes about three times its size. */
export const MAX_BYTES_IN_MEMORY = 500e6;
/** Seconds; less than a sample. */
const ROUNDING = 1e-5;

export interface PacketSink {
  add(pictures: readonly PicturePacket[], sounds: readonly SoundPacket[]): Promise<void> | void;
}

/** A file in the making. However it ends, its sound ends with its picture. */
export class VideoFile implements PacketSink {
  private frames = 0;
  private bytes = 0;
  /** Sound that the picture has not yet passed. */
  private readonly waiting: SoundPacket[] = [];

  static async open(settings: Settings, codecs: Codecs, destination: Destination): Promise<VideoFile> {
    return new VideoFile(settings, await openContainer(settings, codecs, destination), destination);
  }

  private constructor(
    private readonly settings: Settings,
    private readonly container: Container,
    private readonly destination: Destination,
  ) {}

  private get seconds(): number {
    return this.frames / this.settings.fps;
  }

  async add(pictures: readonly PicturePacket[], sounds: readonly SoundPacket[]): Promise<void> {
    const { container, waiting } = this;
    for (const sound of sounds) waiting.push(sound);
    for (const picture of pictures) {
      if (this.destination.inMemory && (this.bytes += picture.data.length) > MAX_BYTES_IN_MEMORY) {
        throw captureError(
          `The video has reached ${MAX_BYTES_IN_MEMORY / 1e6} MB, the most that is kept in memory. Stream it \`to\` a file.`,
        );
      }
      await container.addPicture(picture);
      this.frames++;
    }
    while (waiting.length && waiting[0].time + waiting[0].duration <= this.seconds)
      await container.addSound?.(waiting.shift()!);
  }

  /** Never throws: what went wrong, before or now, is in the result. */
  async finish(error?: TandemError): Promise<Video> {
    const { container, destination, frames, seconds } = this;
    const { format, width, height, fps } = this.settings;
    const video = { format, width, height, fps, frames, seconds };
    try {
      if (!frames) throw captureError('The video has no frames. Record for longer.');
      for (const sound of this.waiting.splice(0)) {
        const duration = Math.min(sound.duration, seconds - sound.time);
        if (duration > ROUNDING) await container.addSound?.({ ...sound, duration });
      }
      await container.finish();
      return { ...video, error, blob: await destination.close(format) };
    } catch (cause) {
      error ??= explain(cause, 'The video could not be finished', 'Try a shorter one, or another `format`.');
      // Closing keeps the fragments that a file has been given; aborting would drop them.
      if (frames && !destination.inMemory) await destination.close(format).catch(() => {});
      else destination.abort(error);
      return { ...video, error };
    }
  }
}
