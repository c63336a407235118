import type { Size } from '../../frame/media';
import type { PicturePacket } from '../packet';

/** ffmpeg is fed in segments of at most this size and length. */
const SEGMENT = { bytes: 64e6, seconds: 2 };

export interface BrowserCodecSettings {
  readonly type: 'browser';
  readonly codec: 'avc' | 'vp9' | 'vp8';
  readonly fullCodecString: string;
  readonly hardwareAcceleration: HardwareAcceleration;
  readonly bitrate: number;
}

export type FrameCodecSettings = BrowserCodecSettings | { readonly type: 'png' | 'yuv420p' | 'rgba' };

export interface Track {
  readonly size: Size;
  readonly fps: number;
  /** A codec adds what it has finished. */
  readonly packets: PicturePacket[];
}

/** Turns frames, in order and from any first one, into packets. */
export interface FrameCodec {
  encode(frame: number, pixels: Uint8Array<ArrayBuffer>): Promise<void> | void;
  flush?(): Promise<void> | void;
  close?(): Promise<void> | void;
}

/** Each frame is a file already. */
export function pngCodec({ fps, packets }: Track): FrameCodec {
  return {
    encode: (frame, file) =>
      void packets.push({ data: file.slice(), key: true, time: frame / fps, duration: 1 / fps }),
  };
}

/** Each packet is a segment of raw frames, for ffmpeg. */
export function rawCodec({ fps, packets }: Track): FrameCodec {
  let segment: Uint8Array<ArrayBuffer> | undefined;
  let first = 0;
  let count = 0;
  let filled = 0;
  const flush = (): void => {
    if (!segment) return;
    packets.push({ data: segment.subarray(0, filled), key: true, time: first / fps, duration: count / fps });
    segment = undefined;
    count = filled = 0;
  };
  return {
    flush,
    encode(frame, pixels) {
      if (!segment) {
        const capacity = Math.max(
          1,
          Math.floor(Math.min(SEGMENT.bytes / pixels.length, SEGMENT.seconds * fps)),
        );
        segment = new Uint8Array(capacity * pixels.length);
        first = frame;
      }
      segment.set(pixels, filled);
      count++;
      filled += pixels.length;
      if (filled === segment.length) flush();
    },
  };
}
