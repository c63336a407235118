import { SAMPLE_RATE, type Samples, type SoundEncoder, type SoundPacket } from '../packet';
import type { BrowserSound } from './browser-sound';

/** Goes on when the browser's encoder fails: with a new one if it had made progress, else with the last resort. */
export class SoundFallback implements SoundEncoder {
  private encoder: SoundEncoder;
  private browser: BrowserSound | undefined;
  private progressed = false;
  private readonly ready: SoundPacket[] = [];
  /** Blocks that have not all come out as packets, each with the number of its first sample. */
  private readonly backlog: { start: number; samples: Samples }[] = [];
  private samplesIn = 0;
  /** Seconds. Where the last packet ended. */
  private end: number | undefined;
  /** Seconds to add to the encoder's times. A replacement has none until its lead-in has passed. */
  private offset: number | undefined = 0;

  constructor(
    private readonly openBrowser: () => BrowserSound,
    /** It makes the same codec. */
    private readonly openLastResort?: () => Promise<SoundEncoder>,
  ) {
    this.encoder = this.browser = openBrowser();
  }

  add(samples: Samples): Promise<SoundPacket[]> {
    if (this.browser) this.backlog.push({ start: this.samplesIn, samples });
    this.samplesIn += samples[0].length;
    return this.attempt(async (again) => (again ? [] : this.encoder.add(samples)));
  }

  flush(last: boolean): Promise<SoundPacket[]> {
    return this.attempt(() => this.encoder.flush(last));
  }

  private async attempt(call: (again: boolean) => Promise<SoundPacket[]>): Promise<SoundPacket[]> {
    for (let again = false; ; again = true) {
      try {
        if (again) for (const samples of this.owed()) this.keep(await this.encoder.add(samples));
        this.keep(await call(again));
        return this.ready.splice(0);
      } catch (error) {
        await this.replace(error);
      }
    }
  }

  private async replace(failure: unknown): Promise<void> {
    if (!this.browser) throw failure;
    this.keep(this.browser.close());
    this.browser = this.progressed ? this.openBrowser() : undefined;
    const next = this.browser ?? (await this.openLastResort?.());
    if (!next) throw failure;
    this.encoder = next;
    this.progressed = false;
    this.offset = this.end === undefined ? 0 : undefined;
  }

  private get samplesOut(): number {
    return Math.round((this.end ?? 0) * SAMPLE_RATE);
  }

  private owed(): Samples[] {
    return this.backlog.flatMap(({ start, samples: [left, right] }): Samples[] => {
      const from = Math.max(0, this.samplesOut - start);
      return from < left.length ? [[left.subarray(from), right.subarray(from)]] : [];
    });
  }

  private keep(packets: SoundPacket[]): void {
    for (const packet of packets) {
      // Joining at the nearest packet's edge moves the sound by half a packet at most.
      if (this.offset === undefined && packet.time + packet.duration / 2 < 0) continue;
      const time = packet.time + (this.offset ??= this.end! - packet.time);
      this.ready.push({ ...packet, time });
      this.end = time + packet.duration;
      this.progressed = true;
    }
    while (this.backlog[1]?.start <= this.samplesOut) this.backlog.shift();
  }
}
