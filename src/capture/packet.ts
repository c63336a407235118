// What encoders hand to containers.

export const SAMPLE_RATE = 48_000;

export type PictureCodec = 'avc' | 'vp9' | 'vp8' | 'gif' | 'png';
export type SoundCodec = 'aac' | 'opus';

export interface Codecs {
  readonly picture: PictureCodec;
  readonly sound?: SoundCodec;
}

/** One encoded frame, or a few milliseconds of encoded sound. Times are in seconds. */
export interface Packet<Config = unknown> {
  readonly data: Uint8Array<ArrayBuffer>;
  /** Whether it can be decoded without those before it. */
  readonly key: boolean;
  readonly time: number;
  readonly duration: number;
  /** At least on a track's first packet, unless the codec needs none. */
  readonly config?: Config;
}

export type PicturePacket = Packet<VideoDecoderConfig>;
export type SoundPacket = Packet<AudioDecoderConfig>;

/** Left and right, at `SAMPLE_RATE`. */
export type Samples = [Float32Array<ArrayBuffer>, Float32Array<ArrayBuffer>];

/** Each call waits while the encoder is behind, and returns the packets that have been finished since the last. */
export interface PictureEncoder {
  /** Takes the picture over, and adds it `count` times. Without one, it repeats the last. */
  add(picture: ImageBitmap | undefined, count: number): Promise<PicturePacket[]>;
  /** Finishes all that was added. More may follow. */
  flush(): Promise<PicturePacket[]>;
}

export interface SoundEncoder {
  add(samples: Samples): Promise<SoundPacket[]>;
  /** Unless it is the `last`, a few milliseconds stay behind, so that the sound goes on without a seam. */
  flush(last: boolean): Promise<SoundPacket[]>;
}

export interface Container {
  addPicture(packet: PicturePacket): Promise<void>;
  addSound?(packet: SoundPacket): Promise<void>;
  finish(): Promise<void>;
}

export const BT709: VideoColorSpaceInit = {
  matrix: 'bt709',
  primaries: 'bt709',
  transfer: 'bt709',
  fullRange: false,
};
