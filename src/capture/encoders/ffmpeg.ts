// Loaded only when a recording needs ffmpeg. It encodes short segments, whose packets join into one track.
import { ADTS, BufferSource, EncodedPacketSink, Input, type InputTrack, MP4 } from 'mediabunny';
import { splitGif } from '../containers/gif';
import { captureError } from '../errors';
import type { FfmpegCore, Settings } from '../options';
import { BT709, type PictureEncoder, type PicturePacket, SAMPLE_RATE, type SoundEncoder } from '../packet';
import type { PictureWorker } from '../picture-worker';
import { AacSegments } from './aac-segments';
import { FfmpegRunner } from './ffmpeg-runner';
import { SegmentQueue } from './segment-queue';

const TAGS = '-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv';
/** An ordered dither stays put from frame to frame, so it neither shimmers nor bloats the file. */
const GIF_FILTER = 'split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4';

type Frames = { data: Uint8Array; key: boolean; config?: VideoDecoderConfig }[];

export interface Ffmpeg {
  pictures(worker: PictureWorker): Promise<PictureEncoder>;
  sound(): SoundEncoder;
}

export function openFfmpeg(core: FfmpegCore, settings: Settings, signal: AbortSignal): Ffmpeg {
  const runner = new FfmpegRunner(core, signal);
  return {
    pictures: (worker) => openPictures(runner, worker, settings),
    sound: () =>
      new AacSegments(settings.live, async (interleaved) => {
        const reading = `-f f32le -ar ${SAMPLE_RATE} -ac 2`;
        const file = await runner.run(
          new Uint8Array(interleaved.buffer),
          reading,
          '-c:a aac -b:a 160k -f adts',
        );
        const input = new Input({ source: new BufferSource(file), formats: [ADTS] });
        // Each packet begins with a header of seven bytes, which an MP4 does without.
        return (await packetsOf((await input.getPrimaryAudioTrack())!)).map(({ data }) => data.slice(7));
      }),
  };
}

async function openPictures(
  runner: FfmpegRunner,
  worker: PictureWorker,
  settings: Settings,
): Promise<PictureEncoder> {
  const { format, width, height, fps, crf, preset } = settings;
  const layout = format === 'gif' ? 'rgba' : 'yuv420p';
  await Promise.all([worker.open(settings, fps, { type: layout }), runner.load()]);
  const reading = `-f rawvideo -pix_fmt ${layout} -s ${width}x${height} -r ${fps}`;

  const toGif = async (raw: Uint8Array): Promise<Frames> => {
    const file = await runner.run(raw, reading, `-filter_complex ${GIF_FILTER} -vsync passthrough -f gif`);
    return splitGif(file).map((data, index) => ({ data, key: !index }));
  };
  const toH264 = async (raw: Uint8Array): Promise<Frames> => {
    // "stitchable" gives every segment the same headers; without B-frames, frames come in their own order.
    const x264 = `-c:v libx264 -preset ${preset} -crf ${crf} -bf 0 -x264-params stitchable=1`;
    const file = await runner.run(raw, reading, `${x264} ${TAGS} -f mp4`);
    const track = (await new Input({
      source: new BufferSource(file),
      formats: [MP4],
    }).getPrimaryVideoTrack())!;
    const config = { ...(await track.getDecoderConfig())!, colorSpace: BT709 };
    return (await packetsOf(track)).map((packet) => ({ ...packet, config }));
  };

  const queue = new SegmentQueue<PicturePacket>(1);
  const encode = async ({ data, time, duration }: PicturePacket): Promise<PicturePacket[]> => {
    const frames = await (format === 'gif' ? toGif(data) : toH264(data));
    const [first, count] = [time, duration].map((seconds) => Math.round(seconds * fps));
    if (frames.length !== count)
      throw captureError(`ffmpeg made ${frames.length} frames of ${count}. Check that @ffmpeg/core is 0.12.`);
    return frames.map((frame, index) => ({
      ...frame,
      data: frame.data.slice(),
      time: (first + index) / fps,
      duration: 1 / fps,
    }));
  };
  const submit = async (segments: PicturePacket[]): Promise<void> => {
    for (const segment of segments) await queue.push(() => encode(segment));
  };
  return {
    async add(picture, count) {
      await submit(await worker.add(picture, count));
      return queue.take();
    },
    async flush() {
      await submit(await worker.flush());
      return queue.drain();
    },
  };
}

async function packetsOf(track: InputTrack): Promise<Frames> {
  const packets: Frames = [];
  for await (const { data, type } of new EncodedPacketSink(track).packets())
    packets.push({ data, key: type === 'key' });
  track.input.dispose();
  return packets;
}
