import { onAbort } from '../abort';
import { explain } from '../errors';
import {
  SAMPLE_RATE,
  type Samples,
  type SoundCodec,
  type SoundEncoder,
  type SoundPacket,
  bytesOf,
} from '../packet';

const MAX_ENCODER_QUEUE = 8;
/** Samples of the click with which an encoder's delay is measured. */
const PROBE = { length: 12_000, click: 4000 };

const configFor = (codec: SoundCodec): AudioEncoderConfig => ({
  codec: codec === 'aac' ? 'mp4a.40.2' : 'opus',
  sampleRate: SAMPLE_RATE,
  numberOfChannels: 2,
  bitrate: 160_000,
});

export async function canEncodeSound(codec: SoundCodec): Promise<boolean> {
  if (typeof AudioEncoder === 'undefined') return false;
  return !!(await AudioEncoder.isConfigSupported(configFor(codec))).supported;
}

/** The browser's AAC or Opus encoder, which works on a thread of its own. */
export class BrowserSound implements SoundEncoder {
  private readonly packets: SoundPacket[] = [];
  private encoder: AudioEncoder | undefined;
  private failure: DOMException | undefined;
  private wake = (): void => {};
  private lastUse = 0;
  private samplesIn = 0;
  private secondsOut = 0;

  static async open(codec: SoundCodec, signal: AbortSignal): Promise<BrowserSound> {
    const config = configFor(codec);
    const sound = new BrowserSound(config, await measureDelay(config).catch(() => 0));
    onAbort(signal, () => sound.close());
    return sound;
  }

  private constructor(
    private readonly config: AudioEncoderConfig,
    /** Samples still to leave off the start, to make up for those that the encoder puts there. */
    private delay: number,
  ) {}

  async add(samples: Samples): Promise<SoundPacket[]> {
    while (!this.failure && (this.encoder?.encodeQueueSize ?? 0) >= MAX_ENCODER_QUEUE)
      await new Promise<void>((resolve) => (this.wake = resolve));
    const skipped = Math.min(this.delay, samples[0].length);
    this.delay -= skipped;
    const [left, right] = samples.map((channel) => channel.subarray(skipped));
    if (left.length && !this.failure) encode((this.encoder ??= this.create()), [left, right], this.samplesIn);
    this.samplesIn += left.length;
    this.lastUse = performance.now();
    return this.take();
  }

  async flush(last: boolean): Promise<SoundPacket[]> {
    if (last) await this.encoder?.flush().catch((error: DOMException) => (this.failure ??= error));
    return this.take();
  }

  private create(): AudioEncoder {
    const encoder = new AudioEncoder({
      output: (chunk, { decoderConfig: config } = {}) => {
        const duration = Math.round((chunk.duration! * SAMPLE_RATE) / 1e6) / SAMPLE_RATE;
        this.packets.push({ data: bytesOf(chunk), key: true, time: this.secondsOut, duration, config });
        this.secondsOut += duration;
      },
      error: (error) => {
        // Browsers take back an encoder that has been idle for a minute, as a rolling buffer's may be.
        if (error.name !== 'QuotaExceededError' || performance.now() - this.lastUse < 30_000)
          this.failure = error;
        this.encoder = undefined;
        this.secondsOut = this.samplesIn / SAMPLE_RATE;
        this.wake();
      },
    });
    encoder.ondequeue = () => this.wake();
    encoder.configure(this.config);
    return encoder;
  }

  private take(): SoundPacket[] {
    if (this.failure) throw explain(this.failure, 'The sound encoder failed', 'Try sound: false, or ffmpeg.');
    return this.packets.splice(0);
  }

  private close(): void {
    if (this.encoder?.state === 'configured') this.encoder.close();
    this.failure ??= new DOMException('It was closed.', 'AbortError');
    this.wake();
  }
}

function encode(encoder: AudioEncoder, [left, right]: Samples, position: number): void {
  const data = new Float32Array(left.length * 2);
  data.set(left);
  data.set(right, left.length);
  const sound = new AudioData({
    ...{ data, format: 'f32-planar', sampleRate: SAMPLE_RATE, numberOfChannels: 2 },
    numberOfFrames: left.length,
    timestamp: Math.round((position * 1e6) / SAMPLE_RATE),
  });
  encoder.encode(sound);
  sound.close();
}

/** AAC encoders put up to 44 ms before the sound, by platform, and do not say so. A click shows how much. */
async function measureDelay(config: AudioEncoderConfig): Promise<number> {
  const heard: Float32Array[] = [];
  const decoder = new AudioDecoder({
    error() {},
    output(sound) {
      heard.push(new Float32Array(sound.numberOfFrames));
      sound.copyTo(heard.at(-1)!, { planeIndex: 0, format: 'f32-planar' });
      sound.close();
    },
  });
  const encoder = new AudioEncoder({
    error() {},
    output(chunk, { decoderConfig } = {}) {
      if (decoderConfig && decoder.state === 'unconfigured') decoder.configure(decoderConfig);
      if (decoder.state === 'configured') decoder.decode(chunk);
    },
  });
  try {
    const click = new Float32Array(PROBE.length).fill(1, PROBE.click, PROBE.click + 2);
    encoder.configure(config);
    encode(encoder, [click, click], 0);
    await encoder.flush();
    await decoder.flush();
  } finally {
    for (const codec of [encoder, decoder]) if (codec.state !== 'closed') codec.close();
  }
  const samples = heard.flatMap((block) => [...block]);
  const loudest = samples.reduce((best, sample, i) => (sample > samples[best] ? i : best), 0);
  return Math.max(0, loudest - PROBE.click);
}
