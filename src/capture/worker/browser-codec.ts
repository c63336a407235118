import { type Output, Quality, VideoSample, VideoSampleSource } from 'mediabunny';
import { discardingOutput } from '../encoders/discarding-output';
import { BT709, type PicturePacket } from '../packet';
import type { BrowserCodecSettings, FrameCodec, Track } from './frame-codecs';

/** The browser's H.264, VP9 or VP8 encoder. */
export function browserCodec({ size, fps, packets }: Track, settings: BrowserCodecSettings): FrameCodec {
  const { codec, fullCodecString, hardwareAcceleration, bitrate } = settings;
  // Each second can be played, cut off or streamed by itself.
  const keyInterval = Math.ceil(fps);
  let running: { output: Output; source: VideoSampleSource } | undefined;
  /** Packets that came ahead of an earlier frame's. They wait, so that a failure leaves no gap before them. */
  const early: PicturePacket[] = [];
  let nextFrame = 0;
  let latestFrame = 0;
  const release = (): void => {
    if (early.length) nextFrame = latestFrame + 1;
    packets.push(...early.splice(0));
  };

  const start = async (): Promise<NonNullable<typeof running>> => {
    const source = new VideoSampleSource({
      ...{ codec, fullCodecString, hardwareAcceleration },
      quality: new Quality({ bitrate }),
      keyFrameInterval: Number.MAX_SAFE_INTEGER,
      onEncodedPacket({ data, type, timestamp }, { decoderConfig } = {}) {
        const frame = Math.round(timestamp * fps);
        if (type === 'key') release();
        latestFrame = early.length ? Math.max(latestFrame, frame) : frame;
        // The output still reads its own bytes after these have gone to the page.
        const copy = data.slice();
        if (codec === 'vp9' && type === 'key') tagVp9(copy);
        early.push({
          data: copy,
          key: type === 'key',
          time: frame / fps,
          duration: 1 / fps,
          config: decoderConfig && { ...decoderConfig, colorSpace: BT709 },
        });
        if (latestFrame < nextFrame + early.length) release();
      },
    });
    const output = discardingOutput();
    output.addVideoTrack(source, { frameRate: fps });
    await output.start();
    return { output, source };
  };

  return {
    async encode(frame, pixels) {
      const keyFrame = !running || frame % keyInterval === 0;
      if (!running) nextFrame = frame;
      running ??= await start();
      const sample = new VideoSample(pixels, {
        format: 'I420',
        codedWidth: size.width,
        codedHeight: size.height,
        colorSpace: BT709,
        timestamp: frame / fps,
        duration: 1 / fps,
      });
      // `keyFrame: false` would also forbid the one that begins an encoder which the browser had taken back.
      await running.source.add(sample, keyFrame ? { keyFrame } : {}).finally(() => sample.close());
    },
    // A source is flushed only by its end, so the next frame begins another.
    async flush() {
      await running?.output.finalize();
      running = undefined;
      release();
    },
    close: () => running?.output.cancel(),
  };
}

/**
 * Firefox leaves a key frame's colour space unknown, and ffmpeg then takes it for BT.601 whatever the container
 * says. In profile 0 it is the top three bits of the fifth byte, and 2 is BT.709.
 */
function tagVp9(keyFrame: Uint8Array): void {
  keyFrame[4] = (keyFrame[4] & 0x1f) | (2 << 5);
}
