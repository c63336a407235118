/** Notices a worker that has gone quiet. */
export class Watchdog {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private onSilence: (() => void) | undefined;
  /** A multiple of the usual wait. */
  private patience = 1;

  constructor(private readonly seconds: number) {}

  /** Calls `onSilence` once if `work` goes for too long without ending and without a `feed`. */
  async watch<T>(work: Promise<T>, onSilence: () => void, patience = 1): Promise<T> {
    this.onSilence = onSilence;
    this.patience = patience;
    this.feed();
    try {
      return await work;
    } finally {
      this.onSilence = undefined;
      this.feed();
    }
  }

  feed(): void {
    clearTimeout(this.timer);
    if (this.onSilence) this.timer = setTimeout(this.onSilence, this.seconds * this.patience * 1000);
  }
}
