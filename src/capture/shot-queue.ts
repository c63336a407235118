/** Pictures that may wait for an encoder that is running. */
const MAX_WAITING = 4;
/** What may wait while the encoder loads. */
const STARTUP = { bytes: 128e6, pictures: 240 };

interface Shot {
  readonly frame: number;
  readonly bytes: number;
  readonly picture: Promise<ImageBitmap>;
}

/** Copies of the canvas that wait for the encoder. Where one finds no room, the video repeats an earlier one. */
export class ShotQueue {
  /** Pictures that found no room. */
  dropped = 0;
  private shots: Shot[] = [];
  /** The most that may wait; unset while the encoder loads. */
  private limit: number | undefined;
  /** While the encoder loads, the fewest frames from one picture to the next. */
  private stride = 1;

  get length(): number {
    return this.shots.length;
  }

  /** The frame of the oldest. */
  get firstFrame(): number | undefined {
    return this.shots[0]?.frame;
  }

  hasRoom(frame: number): boolean {
    const last = this.shots.at(-1);
    if (this.limit === undefined) return !last || frame - last.frame >= this.stride;
    if (this.length < MAX_WAITING) this.limit = MAX_WAITING;
    return this.length < this.limit && (this.length < MAX_WAITING || !this.isFull());
  }

  add(frame: number, canvas: HTMLCanvasElement): void {
    if (this.limit === undefined && this.length >= MAX_WAITING && this.isFull()) this.thin();
    // This copies on the GPU; the pixels are read in the worker.
    const picture = createImageBitmap(canvas);
    picture.catch(() => {});
    this.shots.push({ frame, picture, bytes: canvas.width * canvas.height * 4 });
  }

  /** The encoder has loaded. */
  start(): void {
    this.limit = this.length + MAX_WAITING;
  }

  take(): Promise<ImageBitmap> {
    // The limit falls more slowly than the queue, so that new pictures get in while the old are worked off.
    this.limit = Math.max(MAX_WAITING, this.limit! - 0.5);
    return this.shots.shift()!.picture;
  }

  clear(): void {
    this.shots.splice(0).forEach(discard);
  }

  private isFull(): boolean {
    const bytes = this.shots.reduce((sum, shot) => sum + shot.bytes, 0);
    return this.length >= STARTUP.pictures || bytes + this.shots.at(-1)!.bytes > STARTUP.bytes;
  }

  /** Halves the frame rate of all that waits, so that a long wait is covered evenly. */
  private thin(): void {
    const unwanted = this.shots.filter((_, i) => i % 2);
    this.shots = this.shots.filter((_, i) => i % 2 === 0);
    unwanted.forEach(discard);
    this.dropped += unwanted.length;
    this.stride *= 2;
  }
}

function discard({ picture }: Shot): void {
  picture.then((bitmap) => bitmap.close(), Boolean);
}
