import { AudioSample, AudioSampleSource, Quality } from 'mediabunny';
import { explain } from '../errors';
import { SAMPLE_RATE, type Samples, type SoundCodec, type SoundEncoder, type SoundPacket } from '../packet';
import { discardingOutput } from './discarding-output';

const BITRATE = 160_000;
const PROBE_SAMPLES = 4096;

/** Encodes a moment of silence, since browsers claim support that they do not have. */
export async function canEncodeSound(codec: SoundCodec, signal: AbortSignal): Promise<boolean> {
  // mediabunny measures an encoder's delay with AudioData.copyTo(), which crashes the tab in WebKit on Linux.
  if (navigator.vendor.startsWith('Apple') && navigator.platform.startsWith('Linux')) return false;
  const trial = new BrowserSound(codec, signal);
  const silence = new Float32Array(PROBE_SAMPLES);
  try {
    return [...(await trial.add([silence, silence])), ...(await trial.flush(true))].length > 0;
  } catch {
    return false;
  } finally {
    trial.close();
  }
}

/** The browser's AAC or Opus encoder, which works on a thread of its own. Its lead-in has times before 0. */
export class BrowserSound implements SoundEncoder {
  private readonly packets: SoundPacket[] = [];
  private readonly output = discardingOutput();
  private readonly source: AudioSampleSource;
  private readonly started: Promise<void>;
  private samplesIn = 0;

  constructor(
    codec: SoundCodec,
    private readonly signal: AbortSignal,
  ) {
    signal.throwIfAborted();
    this.source = new AudioSampleSource({
      codec,
      quality: new Quality({ bitrate: BITRATE }),
      onEncodedPacket: ({ data, timestamp: time, duration }, { decoderConfig: config } = {}) =>
        this.packets.push({ data: data as Uint8Array<ArrayBuffer>, key: true, time, duration, config }),
    });
    this.output.addAudioTrack(this.source);
    this.started = this.output.start();
    signal.addEventListener('abort', this.close);
  }

  add([left, right]: Samples): Promise<SoundPacket[]> {
    const data = new Float32Array(left.length * 2);
    data.set(left);
    data.set(right, left.length);
    const sample = new AudioSample({
      ...{ data, format: 'f32-planar', sampleRate: SAMPLE_RATE, numberOfChannels: 2 },
      timestamp: this.samplesIn / SAMPLE_RATE,
    });
    this.samplesIn += left.length;
    return this.takeAfter(() => this.source.add(sample)).finally(() => sample.close());
  }

  flush(last: boolean): Promise<SoundPacket[]> {
    return this.takeAfter(async () => last && this.output.finalize());
  }

  /** Releases the encoder, and returns what it had finished. */
  readonly close = (): SoundPacket[] => {
    this.signal.removeEventListener('abort', this.close);
    if (this.output.state !== 'finalized') void this.output.cancel();
    return this.packets.splice(0);
  };

  private async takeAfter(work: () => Promise<unknown>): Promise<SoundPacket[]> {
    try {
      await this.started.then(work);
    } catch (error) {
      throw explain(error, 'The sound encoder failed', 'Try sound: false, or ffmpeg.');
    }
    return this.packets.splice(0);
  }
}
