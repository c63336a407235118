import type { TandemError } from '../../errors';
import type { PictureEncoder, PicturePacket } from '../packet';
import type { PictureWorker } from '../picture-worker';

/** Sets the worker to one codec. */
export type OpenPictures = () => Promise<PictureEncoder>;

/** Goes on when the browser's encoder fails: with a new one of its kind if it had made progress, else with the next. */
export class PictureFallback implements PictureEncoder {
  private progressed = false;
  private readonly ready: PicturePacket[] = [];
  private failure: unknown;

  constructor(
    private encoder: PictureEncoder,
    /** The present encoder's comes first. All make the same codec. */
    private readonly choices: OpenPictures[],
    private readonly worker: PictureWorker,
    private readonly adapt: (packet: PicturePacket) => PicturePacket = (packet) => packet,
  ) {}

  add(picture: ImageBitmap | undefined, count: number): Promise<PicturePacket[]> {
    // The worker keeps the frames of a call that failed.
    return this.attempt((again) =>
      again ? this.encoder.add(undefined, 0) : this.encoder.add(picture, count),
    );
  }

  flush(): Promise<PicturePacket[]> {
    return this.attempt(() => this.encoder.flush());
  }

  /** What came before a final failure is handed over first; the next call throws. */
  private async attempt(call: (again: boolean) => Promise<PicturePacket[]>): Promise<PicturePacket[]> {
    for (let again = false; !this.failure; again = true) {
      try {
        this.keep(await call(again));
        break;
      } catch (error) {
        if (((error as TandemError).cause as Error | undefined)?.name !== 'EncodingError') throw error;
        await this.replace(error).catch((final: unknown) => (this.failure = final));
      }
    }
    if (this.failure && !this.ready.length) throw this.failure;
    return this.ready.splice(0);
  }

  private async replace(failure: unknown): Promise<void> {
    this.keep(await this.worker.close());
    if (!this.progressed) this.choices.shift();
    if (!this.choices.length) throw failure;
    this.progressed = false;
    this.encoder = await this.choices[0]();
  }

  private keep(packets: PicturePacket[]): void {
    this.progressed ||= packets.length > 0;
    this.ready.push(...packets.map(this.adapt));
  }
}
