import { explain } from '../errors';
import type { FfmpegCore, Settings } from '../options';
import { SAMPLE_RATE, type Samples, type SoundPacket } from '../packet';
import { openFfmpeg } from './ffmpeg';

/** Encodes a finished Opus track again. What lies before the time 0 is dropped. */
export async function opusToAac(
  packets: readonly SoundPacket[],
  core: FfmpegCore,
  settings: Settings,
): Promise<SoundPacket[]> {
  if (!packets.length) return [];
  const lifetime = new AbortController();
  try {
    const encoder = openFfmpeg(core, { ...settings, live: false }, lifetime.signal).sound();
    const encoded: SoundPacket[] = [];
    let early = Math.max(Math.round(-packets[0].time * SAMPLE_RATE), 0);
    for (const [left, right] of await decode(packets)) {
      encoded.push(...(await encoder.add([left.subarray(early), right.subarray(early)])));
      early = Math.max(early - left.length, 0);
    }
    return [...encoded, ...(await encoder.flush(true))];
  } catch (error) {
    throw explain(error, "The clip's sound could not be made into AAC", 'Save it without `ffmpeg`.');
  } finally {
    lifetime.abort();
  }
}

async function decode(packets: readonly SoundPacket[]): Promise<Samples[]> {
  const blocks: Samples[] = [];
  const decoder = new AudioDecoder({
    output(audio) {
      const planes: Samples = [
        new Float32Array(audio.numberOfFrames),
        new Float32Array(audio.numberOfFrames),
      ];
      planes.forEach((plane, planeIndex) => audio.copyTo(plane, { planeIndex, format: 'f32-planar' }));
      blocks.push(planes);
      audio.close();
    },
    // `flush` rejects with it.
    error() {},
  });
  // Without the track's header, the decoder drops no lead-in, and the packets' times hold.
  decoder.configure({ codec: 'opus', sampleRate: SAMPLE_RATE, numberOfChannels: 2 });
  for (const { data, time } of packets) {
    const timestamp = Math.round((time - packets[0].time) * 1e6);
    decoder.decode(new EncodedAudioChunk({ type: 'key', timestamp, data }));
  }
  await decoder.flush();
  decoder.close();
  return blocks;
}
