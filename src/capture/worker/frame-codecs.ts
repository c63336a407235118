import { BT709, type PicturePacket, bytesOf } from '../packet';
import type { Easel } from './easel';

/** Frames that the browser's encoder may have waiting. */
const MAX_ENCODER_QUEUE = 2;
/** ffmpeg is fed in segments of at most this size and length. */
const SEGMENT = { bytes: 64e6, seconds: 2 };

export type FrameCodecSettings =
  | { readonly type: 'browser'; readonly config: VideoEncoderConfig }
  | { readonly type: 'png' | 'yuv420p' | 'rgba' };

/** Turns what is on the easel into packets, which it adds to a list. */
export interface FrameCodec {
  encode(frame: number): Promise<void> | void;
  flush?(): Promise<void> | void;
}

export function browserCodec(
  easel: Easel,
  fps: number,
  packets: PicturePacket[],
  config: VideoEncoderConfig,
): FrameCodec {
  // Each second can be played, cut off or streamed by itself.
  const keyInterval = Math.ceil(fps);
  let encoder: VideoEncoder | undefined;
  let failure: DOMException | undefined;
  let wake = (): void => {};
  const open = (): VideoEncoder => {
    const opened = new VideoEncoder({
      output: (chunk, { decoderConfig } = {}) =>
        packets.push({
          data: bytesOf(chunk),
          key: chunk.type === 'key',
          time: Math.round((chunk.timestamp * fps) / 1e6) / fps,
          duration: 1 / fps,
          config: decoderConfig && { ...decoderConfig, colorSpace: BT709 },
        }),
      error(error) {
        // Browsers take back an encoder that has been idle for a minute, as a rolling buffer's may be.
        if (error.name === 'QuotaExceededError' && performance.now() - lastUse > 30_000) encoder = undefined;
        else failure = error;
        wake();
      },
    });
    opened.ondequeue = () => wake();
    opened.configure(config);
    return opened;
  };
  let lastUse = 0;
  return {
    async encode(frame) {
      while (!failure && encoder && encoder.encodeQueueSize >= MAX_ENCODER_QUEUE)
        await new Promise<void>((resolve) => (wake = resolve));
      if (failure) throw failure;
      const keyFrame = !encoder || frame % keyInterval === 0;
      const picture = new VideoFrame(easel.i420(), {
        format: 'I420',
        codedWidth: config.width,
        codedHeight: config.height,
        colorSpace: BT709,
        timestamp: Math.round((frame * 1e6) / fps),
        duration: Math.round(1e6 / fps),
      });
      lastUse = performance.now();
      try {
        (encoder ??= open()).encode(picture, { keyFrame });
      } finally {
        picture.close();
      }
    },
    async flush() {
      if (failure) throw failure;
      await encoder?.flush();
    },
  };
}

export function pngCodec(easel: Easel, fps: number, packets: PicturePacket[]): FrameCodec {
  return {
    encode: async (frame) =>
      void packets.push({ data: await easel.png(), key: true, time: frame / fps, duration: 1 / fps }),
  };
}

/** Each packet is a segment of raw frames, for ffmpeg. */
export function rawCodec(
  easel: Easel,
  fps: number,
  packets: PicturePacket[],
  layout: 'yuv420p' | 'rgba',
): FrameCodec {
  const frameBytes = easel.size.width * easel.size.height * (layout === 'rgba' ? 4 : 1.5);
  const capacity = Math.max(1, Math.floor(Math.min(SEGMENT.bytes / frameBytes, SEGMENT.seconds * fps)));
  let segment: Uint8Array<ArrayBuffer> | undefined;
  let first = 0;
  let count = 0;
  const flush = (): void => {
    if (!segment) return;
    const data = segment.subarray(0, count * frameBytes);
    packets.push({ data, key: true, time: first / fps, duration: count / fps });
    segment = undefined;
    first += count;
    count = 0;
  };
  return {
    flush,
    encode() {
      segment ??= new Uint8Array(capacity * frameBytes);
      segment.set(layout === 'rgba' ? easel.rgba() : easel.i420(), count * frameBytes);
      if (++count === capacity) flush();
    },
  };
}
