import { SAMPLE_RATE, type Samples, type SoundEncoder, type SoundPacket } from '../packet';
import { SegmentQueue } from './segment-queue';

/** Samples in a packet. */
const BLOCK = 1024;
const SEGMENT_BLOCKS = 96;
/** Blocks that are encoded on either side of a segment and thrown away, so that segments join without a click. */
const OVERLAP = 3;
/** A live recording cannot stop while ffmpeg downloads, so two minutes of its sound may wait. */
const MAX_WAITING_SEGMENTS = { live: 60, replay: 1 };
/** A packet of stereo silence, so that a silent game never loads ffmpeg. */
const SILENCE = [0x21, 0x10, 0x04, 0x60, 0x8c, 0x1c];
const CONFIG: AudioDecoderConfig = {
  codec: 'mp4a.40.2',
  sampleRate: SAMPLE_RATE,
  numberOfChannels: 2,
  // AAC-LC, 48 kHz, stereo.
  description: Uint8Array.of(0x11, 0x90),
};

/** Makes one AAC track from separate runs of an encoder, which begins each with a packet of lead-in. */
export class AacSegments implements SoundEncoder {
  private readonly queue: SegmentQueue<SoundPacket>;
  /** Interleaved. It begins `OVERLAP` blocks before the next packet. */
  private readonly window = new Float32Array((SEGMENT_BLOCKS + 2 * OVERLAP) * BLOCK * 2);
  private filled = OVERLAP * BLOCK;
  private nextBlock = 0;

  constructor(
    live: boolean,
    private readonly encode: (interleaved: Float32Array<ArrayBuffer>) => Promise<Uint8Array<ArrayBuffer>[]>,
  ) {
    this.queue = new SegmentQueue(MAX_WAITING_SEGMENTS[live ? 'live' : 'replay']);
  }

  async add([left, right]: Samples): Promise<SoundPacket[]> {
    const { window } = this;
    for (let i = 0; i < left.length; i++) {
      window[this.filled * 2] = left[i];
      window[this.filled * 2 + 1] = right[i];
      if (++this.filled * 2 === window.length) await this.submit(SEGMENT_BLOCKS);
    }
    return this.queue.take();
  }

  async flush(last: boolean): Promise<SoundPacket[]> {
    const blocks = this.filled / BLOCK - OVERLAP;
    await this.submit(last ? Math.ceil(blocks) : Math.floor(blocks) - OVERLAP);
    return this.queue.drain();
  }

  private async submit(blocks: number): Promise<void> {
    if (blocks <= 0) return;
    const input = new Float32Array((blocks + 2 * OVERLAP) * BLOCK * 2);
    input.set(this.window.subarray(0, Math.min(this.filled * 2, input.length)));
    this.window.copyWithin(0, blocks * BLOCK * 2);
    this.filled -= blocks * BLOCK;
    const first = this.nextBlock;
    this.nextBlock += blocks;
    await this.queue.push(async () => {
      const packets = input.some(Boolean)
        ? (await this.encode(input)).slice(1 + OVERLAP, 1 + OVERLAP + blocks)
        : Array.from({ length: blocks }, () => Uint8Array.from(SILENCE));
      const duration = BLOCK / SAMPLE_RATE;
      return packets.map((data, i) => ({
        data,
        key: true,
        time: (first + i) * duration,
        duration,
        config: CONFIG,
      }));
    });
  }
}
