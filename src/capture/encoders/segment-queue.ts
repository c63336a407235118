/** Segments that are being encoded while the next one fills. */
export class SegmentQueue<Packet> {
  private readonly running: Promise<void>[] = [];
  private readonly ready: Packet[] = [];
  private failure: unknown;

  constructor(private readonly limit: number) {}

  async push(encode: () => Promise<Packet[]>): Promise<void> {
    while (this.running.length >= this.limit) await this.running[0];
    const done = (this.running.at(-1) ?? Promise.resolve())
      .then(async () => void (this.failure || this.ready.push(...(await encode()))))
      .catch((error: unknown) => void (this.failure = error))
      .finally(() => void this.running.shift());
    this.running.push(done);
  }

  /** What came before a failure is handed over first; the next call throws. */
  take(): Packet[] {
    if (this.failure && !this.ready.length) throw this.failure;
    return this.ready.splice(0);
  }

  async drain(): Promise<Packet[]> {
    await this.running.at(-1);
    return this.take();
  }
}
